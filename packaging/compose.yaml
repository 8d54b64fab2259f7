# From the project's folder: docker compose --file packaging/compose.yaml up --detach --build
name: monos

services:
  monos:
    build:
      context: ..
      dockerfile: packaging/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    # As process 1, the bot would ignore a SIGTERM that came before its handlers were set.
    init: true
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
