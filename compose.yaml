# Put a token in .env first: the page listens on loopback, so a container cannot show it.
x-nardy: &nardy
  build: .
  env_file: .env
  environment:
    REDIS_URL: redis://redis:6379/0
    # Within this project's network only, for a Prometheus beside it.
    NARDY_MONITOR: 0.0.0.0:9765
    TELEGRAM_WEBHOOK_LISTEN: 0.0.0.0:8080
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  bot:
    <<: *nardy
    # With TELEGRAM_WEBHOOK_URL set, point your HTTPS proxy here:
    # ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *nardy
    command: [worker]
    deploy:
      replicas: 2

  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 24
    restart: unless-stopped

volumes:
  games:
