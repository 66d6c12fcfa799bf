# One process on SQLite: docker compose up -d
services:
  sweepdice:
    build: .
    env_file: .env
    volumes:
      - data:/data
    # Docker restarts at once, so the bot itself waits after a failure such as a refused token.
    command: ["sweepdice", "run", "--pause-on-failure", "120"]
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
