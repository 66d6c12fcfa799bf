# Two processes on PostgreSQL. Put POSTGRES_PASSWORD (letters and digits) in .env, and then:
#   docker compose --env-file .env -f deploy/compose.postgres.yaml up -d --build
# The processes take turns to log in, through the database.
name: sweepdice

x-bot: &bot
  build: ..
  env_file: ../.env
  # Only backups go here.
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
  # Docker restarts at once, so the bot itself waits after a failure such as a refused token.
  command: ["sweepdice", "run", "--pause-on-failure", "360"]
  restart: unless-stopped
  stop_grace_period: 30s
  logging:
    driver: local

x-settings: &settings
  DATABASE_URL: postgresql://sweepdice:${POSTGRES_PASSWORD:?put it in .env}@database/sweepdice
  SHARD_COUNT: 4

services:
  first:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0,1"

  second:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "2,3"

  # For `docker compose run --rm sweepdice sweepdice backup FILE` and the like. `up` leaves it out.
  sweepdice:
    <<: *bot
    profiles: [commands]
    command: ["sweepdice", "doctor"]
    restart: "no"
    environment: *settings

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: sweepdice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "sweepdice"]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  database:
