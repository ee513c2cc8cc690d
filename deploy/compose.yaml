# A food bank's set-up on one server. Copy env.example to .env beside this file, and fill it in.
name: caseboard

x-caseboard: &caseboard
  build: { context: .., dockerfile: deploy/Containerfile }
  restart: unless-stopped
  init: true
  environment:
    CASEBOARD_URL: https://${CASEBOARD_DOMAIN:?set it in .env}
    DATABASE_URL: postgres://caseboard:${POSTGRES_PASSWORD:?set it in .env}@postgres/caseboard
    REDIS_URL: redis://redis
  # Caseboard reads .env itself. As an env_file, Compose would rewrite each $ and cut at each #.
  volumes: [home:/data, "./.env:/data/.env:ro"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *caseboard
    command: serve --web-only --host 0.0.0.0
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s
  worker:
    <<: *caseboard
    command: worker --concurrency 8
  beat:
    <<: *caseboard
    command: beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: caseboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username caseboard
      interval: 5s
  # Redis keeps nothing on disk: the database is the queue of record.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      CASEBOARD_DOMAIN: ${CASEBOARD_DOMAIN}
      CASEBOARD_UPSTREAM: web:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./caseboard.caddy:/etc/caddy/caseboard.caddy:ro
      - caddy:/data

volumes:
  home:
  postgres:
  caddy:
