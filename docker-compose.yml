# Platen on MySQL, serving ./config/site. Put secrets and overrides in .env, which is optional.
services:
  platen:
    build: .
    depends_on:
      mysql:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    # An entry here takes precedence over env_file, so each one interpolates its own name.
    environment:
      SPRING_DATASOURCE_URL: ${SPRING_DATASOURCE_URL:-jdbc:mysql://mysql:3306/platen}
      SPRING_DATASOURCE_USERNAME: ${SPRING_DATASOURCE_USERNAME:-platen}
      SPRING_DATASOURCE_PASSWORD: ${SPRING_DATASOURCE_PASSWORD:-${MYSQL_PASSWORD:-platen}}
      # A container must bind widely to be reached at all; the port is published on the host's loopback only.
      MANAGEMENT_SERVER_ADDRESS: ${MANAGEMENT_SERVER_ADDRESS:-0.0.0.0}
      PLATEN_ADMIN_OPEN: ${PLATEN_ADMIN_OPEN:-true}
      SERVER_PORT: ${SERVER_PORT:-8080}
      MANAGEMENT_SERVER_PORT: ${MANAGEMENT_SERVER_PORT:-8081}
    ports:
      - "${SERVER_PORT:-8080}:${SERVER_PORT:-8080}"
      - "127.0.0.1:${MANAGEMENT_SERVER_PORT:-8081}:${MANAGEMENT_SERVER_PORT:-8081}"
    volumes:
      - ./config:/app/config:ro
    # The heap is 70% of this.
    mem_limit: ${MEMORY_LIMIT:-1g}
    # Must exceed platen.shutdown.notice plus the 30s in which active requests may finish. Compose's default is 10s.
    stop_grace_period: ${STOP_GRACE_PERIOD:-45s}
    restart: unless-stopped

  # Its port is not published: only Platen reaches it.
  mysql:
    image: mysql:8.4-oraclelinux9
    # With the binary log enabled, a user without SUPER could not create a trigger or a function in a migration.
    command: ["--log-bin-trust-function-creators=ON"]
    environment:
      MYSQL_DATABASE: platen
      MYSQL_USER: platen
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:-platen}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      # Over TCP, because the server that sets up an empty volume answers on the socket too early.
      test: ["CMD-SHELL", "MYSQL_PWD=$$MYSQL_PASSWORD mysql -h 127.0.0.1 -u platen -e 'SELECT 1' platen"]
      interval: 3s
      timeout: 5s
      retries: 10
      start_period: 5m
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  mysql:
