# A server, a worker and PostgreSQL. Not built or run by the project's CI, which has no Docker engine.
#   POSTGRES_PASSWORD=… KNOWTRACE_API_KEY=… MODEL=./course.model docker compose up --build
x-knowtrace: &knowtrace
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: knowtrace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, knowtrace]
      interval: 2s
      retries: 30

  server:
    <<: *knowtrace
    command: serve --model /course.model --host 0.0.0.0 --db postgres://knowtrace@database/knowtrace
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
      KNOWTRACE_API_KEY: ${KNOWTRACE_API_KEY:?}
    volumes:
      - type: bind
        source: ${MODEL:?the path of a model file}
        target: /course.model
        read_only: true
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *knowtrace
    command: worker --db postgres://knowtrace@database/knowtrace
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?}

volumes:
  database:
