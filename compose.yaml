# One process on SQLite: docker compose up -d
services:
  sweepdice:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
