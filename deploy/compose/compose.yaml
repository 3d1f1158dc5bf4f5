# nginx in front of three Platen nodes that serve config/site and share one MySQL server.
# Set PLATEN_ADMIN_TOKEN and MYSQL_PASSWORD in the environment or in a .env file in this directory.
# The .env file can also contain setting overrides and the site's variables.
name: platen-fleet

x-node: &node
  build: ../..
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
    SPRING_DATASOURCE_PASSWORD: ${SPRING_DATASOURCE_PASSWORD:-${MYSQL_PASSWORD:-}}
    MANAGEMENT_SERVER_ADDRESS: ${MANAGEMENT_SERVER_ADDRESS:-0.0.0.0}
    PLATEN_ADMIN_TOKEN: ${PLATEN_ADMIN_TOKEN:?choose a token for the management port}
    SERVER_FORWARD_HEADERS_STRATEGY: ${SERVER_FORWARD_HEADERS_STRATEGY:-native}
    SERVER_TOMCAT_REMOTEIP_INTERNAL_PROXIES: ${SERVER_TOMCAT_REMOTEIP_INTERNAL_PROXIES:-172.29.80.10/32}
    # During this delay responses close their connections, which drains nginx's keep-alive connections to the node.
    PLATEN_SHUTDOWN_NOTICE: ${PLATEN_SHUTDOWN_NOTICE:-2s}
  volumes:
    - ../../config:/app/config:ro
    - /tmp
  read_only: true
  cap_drop: [ALL]
  mem_limit: ${MEMORY_LIMIT:-1g}
  stop_grace_period: ${STOP_GRACE_PERIOD:-45s}
  restart: unless-stopped

services:
  nginx:
    image: nginx:1.30-alpine
    depends_on:
      node1: {condition: service_healthy}
      node2: {condition: service_healthy}
      node3: {condition: service_healthy}
    networks: {default: {ipv4_address: 172.29.80.10}}
    ports: ["8080:8080"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    # The image stops nginx with SIGQUIT, which lets active requests finish.
    stop_grace_period: ${STOP_GRACE_PERIOD:-45s}
    restart: unless-stopped

  # IP addresses are fixed because nginx resolves host names only at startup, and a new container could get a new address.
  node1:
    <<: *node
    hostname: node1
    networks: {default: {ipv4_address: 172.29.80.11}}
    ports: ["127.0.0.1:8081:8081"]
  node2:
    <<: *node
    hostname: node2
    networks: {default: {ipv4_address: 172.29.80.12}}
    ports: ["127.0.0.1:8082:8081"]
  node3:
    <<: *node
    hostname: node3
    networks: {default: {ipv4_address: 172.29.80.13}}
    ports: ["127.0.0.1:8083:8081"]

  mysql:
    extends: {file: ../../docker-compose.yml, service: mysql}
    environment:
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?choose a password for the database}

networks:
  default:
    ipam:
      config:
        - {subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25}

volumes:
  mysql:
