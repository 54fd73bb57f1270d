# See docs/operating.md. There is no default password: put one in a file named .env first.
name: pith

services:
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: pith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it, for example from openssl rand -hex 24}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first, temporary server already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pith]
      interval: 2s
      retries: 30

  server:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://pith@postgres/pith
      # Apart from the URL, so that no character in it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD}
      PITH_TOKEN: ${PITH_TOKEN:-}
    ports:
      - 127.0.0.1:7484:7484
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # Jobs work here, and run what they build. Docker's own /dev/shm is small and forbids that.
    tmpfs:
      - /dev/shm:exec,size=8g,mode=1777

volumes:
  postgres:
