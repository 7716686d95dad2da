# Two workers on PostgreSQL and Redis: POSTGRES_PASSWORD=… docker compose up --detach

services:
  kingsite:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    init: true
    restart: unless-stopped
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: [data:/data]
    environment:
      DATABASE_URL: postgres://kingsite:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/kingsite
      REDIS_URL: redis://redis:6379/0
      KINGSITE_URL: ${KINGSITE_URL:-}
      KINGSITE_TRUSTED_PROXIES: ${KINGSITE_TRUSTED_PROXIES:-}
      KINGSITE_TIME_ZONE: ${KINGSITE_TIME_ZONE:-}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: kingsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kingsite]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # Nothing in it has to survive a restart.
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  data:
  postgres:
