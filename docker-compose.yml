name: fourfold

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fourfold
      POSTGRES_DB: fourfold
      # It publishes no port, so only the service can reach it.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-fourfold}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it creates the database, the image runs a server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fourfold]
      interval: 5s
      timeout: 5s
      start_period: 30s

  # Its health check is in the Dockerfile.
  fourfold: &service
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment: &settings
      DATABASE_URL: postgres://fourfold@postgres/fourfold
      # Apart from the URL, where special characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-fourfold}
      FOURFOLD_ABANDON_DAYS: ${FOURFOLD_ABANDON_DAYS:-}
      FOURFOLD_ADMIN_TOKEN: ${FOURFOLD_ADMIN_TOKEN:-}
      FOURFOLD_CORS_ORIGINS: ${FOURFOLD_CORS_ORIGINS:-}
      FOURFOLD_MAX_BOARD_SIDE: ${FOURFOLD_MAX_BOARD_SIDE:-}
      FOURFOLD_MAX_QUEUE: ${FOURFOLD_MAX_QUEUE:-}
      FOURFOLD_MAX_STREAMS: ${FOURFOLD_MAX_STREAMS:-}
      FOURFOLD_OIDC_CLIENT_ID: ${FOURFOLD_OIDC_CLIENT_ID:-}
      FOURFOLD_OIDC_CLIENT_SECRET: ${FOURFOLD_OIDC_CLIENT_SECRET:-}
      FOURFOLD_OIDC_ISSUER: ${FOURFOLD_OIDC_ISSUER:-}
      FOURFOLD_POOL_SIZE: ${FOURFOLD_POOL_SIZE:-}
      FOURFOLD_PUBLIC_URL: ${FOURFOLD_PUBLIC_URL:-}
      FOURFOLD_RATE_LIMIT: ${FOURFOLD_RATE_LIMIT:-}
      FOURFOLD_RATED_BOARDS: ${FOURFOLD_RATED_BOARDS:-}
      FOURFOLD_READS: ${FOURFOLD_READS:-}
      FOURFOLD_REGISTRATION: ${FOURFOLD_REGISTRATION:-}
      FOURFOLD_RENAMING: ${FOURFOLD_RENAMING:-}
      FOURFOLD_SIGNING_KEY: ${FOURFOLD_SIGNING_KEY:-}
      FOURFOLD_TRUST_PROXY: ${FOURFOLD_TRUST_PROXY:-}
      FOURFOLD_WEBHOOK_PRIVATE: ${FOURFOLD_WEBHOOK_PRIVATE:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      # A path in the container, where the file must be mounted.
      NODE_EXTRA_CA_CERTS: ${NODE_EXTRA_CA_CERTS:-}
    ports:
      - ${HOST:-127.0.0.1}:${PORT:-3000}:3000
    # Requests in flight get 10 seconds.
    stop_grace_period: 15s

  # `docker compose up proxy` runs these three in place of the one above.
  node-1: &node
    <<: *service
    profiles: [cluster]
    environment:
      <<: *settings
      FOURFOLD_TRUST_PROXY: 'on'
    ports: []

  node-2: *node

  proxy:
    image: haproxy:3.2-alpine
    profiles: [cluster]
    restart: unless-stopped
    depends_on:
      node-1:
        condition: service_healthy
      node-2:
        condition: service_healthy
    environment:
      LISTEN: :8080
      NODE_1: node-1:3000
      NODE_2: node-2:3000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - ${HOST:-127.0.0.1}:${PROXY_PORT:-8080}:8080

volumes:
  postgres:
