# One machine with everything. `node deploy/make-secrets.mjs >> .env` makes the secrets; see docs/deployment.md.
name: tercet

x-s3: &s3
  S3_BUCKET: tercet
  S3_ENDPOINT: http://garage:3900
  AWS_REGION: garage
  AWS_ACCESS_KEY_ID: ${S3_KEY_ID:?run deploy/make-secrets.mjs}
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?run deploy/make-secrets.mjs}

x-tercet: &tercet
  build: .
  init: true
  restart: unless-stopped
  # A worker gives running tools 20 s, and is gone within 25.
  stop_grace_period: 30s
  # Every other setting, such as the model's and the identity provider's.
  env_file:
    - path: .env
      required: false
  environment:
    <<: *s3
    HOST: 0.0.0.0
    PORT: 4000
    NODE_ENV: production
    TERCET_PUBLIC_URL: ${TERCET_PUBLIC_URL:-http://127.0.0.1:4000}
    TERCET_MODEL: ${TERCET_MODEL:?name a model, or demo}
    DATABASE_URL: postgres://tercet:${POSTGRES_PASSWORD:?run deploy/make-secrets.mjs}@postgres:5432/tercet
    REDIS_URL: redis://:${VALKEY_PASSWORD:?run deploy/make-secrets.mjs}@valkey:6379
    # Garage is inside, whatever proxy .env or Docker's own settings name. Lower case wins, so this adds to either.
    no_proxy: garage,${no_proxy:-${NO_PROXY:-}}
  healthcheck:
    test: [CMD, node, deploy/check-ready.mjs]
    interval: 10s
    timeout: 5s
    start_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

services:
  api:
    <<: *tercet
    command: [serve, --role, api]
    ports: ['${PUBLISH_ON:-127.0.0.1:4000}:4000']

  worker:
    <<: *tercet
    command: [serve, --role, worker]
    deploy: { replicas: 2 }

  postgres:
    image: pgvector/pgvector:pg17-trixie
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: tercet
      POSTGRES_DB: tercet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets.mjs}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tercet]
      interval: 5s
      retries: 12

  # It keeps nothing on disk: every job can be made again from the rows in Postgres.
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --save, '', --maxmemory-policy, noeviction, --requirepass, '${VALKEY_PASSWORD:?}']
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?}
    healthcheck:
      test: [CMD, valkey-cli, -e, ping]
      interval: 5s
      retries: 12

  garage:
    image: dxflrs/garage:v2.2.0
    restart: unless-stopped
    environment:
      GARAGE_RPC_SECRET: ${GARAGE_RPC_SECRET:?run deploy/make-secrets.mjs}
      GARAGE_ADMIN_TOKEN: ${GARAGE_ADMIN_TOKEN:?run deploy/make-secrets.mjs}
    configs: [{ source: garage, target: /etc/garage.toml }]
    volumes: ['garage:/var/lib/garage']
    healthcheck:
      test: [CMD, /garage, status]
      interval: 5s
      retries: 12

  bucket:
    build: .
    entrypoint: [node, deploy/create-bucket.mjs]
    environment:
      <<: *s3
      GARAGE_ADMIN_URL: http://garage:3903
      GARAGE_ADMIN_TOKEN: ${GARAGE_ADMIN_TOKEN:?}
    healthcheck: { disable: true }
    depends_on:
      garage: { condition: service_healthy }

configs:
  garage:
    content: |
      metadata_dir = "/var/lib/garage/meta"
      data_dir = "/var/lib/garage/data"
      db_engine = "sqlite"
      metadata_fsync = true
      data_fsync = true
      replication_factor = 1
      rpc_bind_addr = "127.0.0.1:3901"
      rpc_public_addr = "127.0.0.1:3901"
      [s3_api]
      s3_region = "garage"
      api_bind_addr = "0.0.0.0:3900"
      [admin]
      api_bind_addr = "0.0.0.0:3903"

volumes:
  postgres:
  garage:
