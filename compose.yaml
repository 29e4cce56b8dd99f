# A receiver, two workers and their queue. The App's credentials come from .env: see .env.example.
name: poolguard

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Longer than POOLGUARD_SHUTDOWN_SECONDS.
  stop_grace_period: 30s
  depends_on:
    valkey:
      condition: service_healthy

x-settings: &settings
  HOST: 0.0.0.0
  PORT: '3000'
  REDIS_URL: redis://valkey:6379
  POOLGUARD_SHUTDOWN_SECONDS: '25'

services:
  receiver:
    <<: *bot
    environment:
      <<: *settings
      POOLGUARD_ROLE: receiver
    # On loopback: put a proxy in front that ends TLS and passes on only /api/github/webhooks.
    ports: ['127.0.0.1:3000:3000']
    mem_limit: 512m

  worker:
    <<: *bot
    environment:
      <<: *settings
      POOLGUARD_ROLE: worker
    deploy:
      replicas: 2
    mem_limit: 2g

  valkey:
    image: valkey/valkey:8-alpine
    # BullMQ breaks if its keys are evicted.
    command: [valkey-server, --appendonly, 'yes', --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes: [queue:/data]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

volumes:
  queue:
