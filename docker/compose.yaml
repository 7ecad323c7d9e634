# From the project's root: docker compose -f docker/compose.yaml up -d
name: goband

services:
  goband:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: goband
    restart: unless-stopped
    init: true
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/var/lib/goband
      - ./settings:/etc/goband:ro
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
