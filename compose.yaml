# Put a token in .env first: the page listens on loopback, so a container cannot show it.
x-nardy: &nardy
  build: .
  env_file: .env
  environment:
    REDIS_URL: redis://redis:6379/0
    # Within this project's network only, for a Prometheus beside it.
    NARDY_MONITOR: 0.0.0.0:9765
    TELEGRAM_WEBHOOK_LISTEN: 0.0.0.0:8080
    NARDY_TOUCH_LISTEN: 0.0.0.0:8766
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 30s
  init: true
  read_only: true
  volumes:
    - backups:/backups
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  bot:
    <<: *nardy
    # For an HTTPS proxy of your own in place of Caddy: the touch board, and Telegram's webhook.
    # ports: ["127.0.0.1:8766:8766", "127.0.0.1:8080:8080"]

  # HTTPS for the touch board. Set NARDY_PUBLIC_URL, then: docker compose --profile touch up -d
  caddy:
    image: caddy:2-alpine
    profiles: [touch]
    environment:
      NARDY_PUBLIC_URL: ${NARDY_PUBLIC_URL:-}
      TOUCH_UPSTREAMS: bot:8766
      WEBHOOK_UPSTREAMS: bot:8080
    # With a slash at the end of the address, Caddy would serve that one path.
    entrypoint: [sh, -c]
    command:
      - >-
        : "$${NARDY_PUBLIC_URL:?set it in .env}";
        NARDY_PUBLIC_URL=$${NARDY_PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    tmpfs: [/config]
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]

  worker:
    <<: *nardy
    command: [worker]
    # The bot does deferred work too. A busy one gets help with: up -d --scale worker=2
    deploy:
      replicas: 0

  backup:
    <<: *nardy
    # It waits for midnight UTC first, so that restarts cannot push the older backups out.
    entrypoint: [sh, -c]
    command:
      - while sleep $$((86400 - $$(date +%s) % 86400)); do nardy backup --keep 7 /backups; done
    healthcheck:
      disable: true

  redis:
    image: redis:8-alpine
    entrypoint: [sh, -c, 'sh /trim-aof.sh /data && exec docker-entrypoint.sh "$$@"', sh]
    command: >-
      redis-server --appendonly yes --appendfsync always --aof-load-truncated no
      --maxmemory-policy noeviction
    volumes:
      - games:/data
      - ./deploy/trim-aof.sh:/trim-aof.sh:ro,z
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 24
    restart: unless-stopped

volumes:
  games:
  backups:
  certificates:
