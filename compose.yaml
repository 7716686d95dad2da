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
      # The settings are taken from the shell, or from a file .env beside this one.
      DATABASE_URL: ${DATABASE_URL:-postgres://kingsite@postgres/kingsite}
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose one}
      REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
      KINGSITE_PUBLISHED_AT: ${PUBLISH:-127.0.0.1:8000}
      KINGSITE_TRUSTED_PROXIES: ${KINGSITE_TRUSTED_PROXIES:-}
      KINGSITE_URL: ${KINGSITE_URL:-}
      KINGSITE_BACKUPS: ${KINGSITE_BACKUPS:-}
      KINGSITE_SECRET_KEY: ${KINGSITE_SECRET_KEY:-}
      KINGSITE_METRICS: ${KINGSITE_METRICS:-}
      KINGSITE_NAME: ${KINGSITE_NAME:-}
      KINGSITE_TIME_ZONE: ${KINGSITE_TIME_ZONE:-}
      EMAIL_URL: ${EMAIL_URL:-}
      KINGSITE_EMAIL_FROM: ${KINGSITE_EMAIL_FROM:-}
      KINGSITE_PRIVATE: ${KINGSITE_PRIVATE:-}
      KINGSITE_SIGNUP: ${KINGSITE_SIGNUP:-}
      KINGSITE_OIDC_URL: ${KINGSITE_OIDC_URL:-}
      KINGSITE_OIDC_NAME: ${KINGSITE_OIDC_NAME:-}
      KINGSITE_OIDC_CLIENT_ID: ${KINGSITE_OIDC_CLIENT_ID:-}
      KINGSITE_OIDC_SECRET: ${KINGSITE_OIDC_SECRET:-}
      KINGSITE_RATE_LIMITS: ${KINGSITE_RATE_LIMITS:-}
      KINGSITE_CACHE: ${KINGSITE_CACHE:-}
      KINGSITE_DEBUG: ${KINGSITE_DEBUG:-}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:17
    # Or its log would quote a statement that fails, with any sealed seed in it.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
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
