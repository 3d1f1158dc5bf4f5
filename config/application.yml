# Platen reads this file at start, from config/ in its working directory. Every value shown is the default or an
# example: uncomment those that you change. A setting may also come from the command line (--server.port=9000) or the
# environment (SERVER_PORT=9000). docs/settings.md lists them all.

#server:
#  port: 8080
#  servlet.context-path: /shop
#  forward-headers-strategy: native               # behind a proxy; then also name it:
#  tomcat.remoteip.internal-proxies: 10.0.0.5/32

#management.server:
#  port: 8081
#  address: 127.0.0.1          # beyond loopback needs platen.admin.token or platen.admin.open

#spring.datasource:            # without this, an H2 file in platen.data-dir
#  url: jdbc:mysql://localhost:3306/platen
#  username: platen
#  password: ${DATABASE_PASSWORD}
#  hikari.maximum-pool-size: 10

#logging.structured.format.console: ecs

#platen:
#  site: config/site
#  data-dir: config/.platen/site
#  dev: false                  # true: saving a file refreshes the site and reloads the browser
#  hosts.allowed: docs.test    # further host names for dev mode or a static directory on loopback
#  default-stylesheet:         # for public documents that name no stylesheet
#    file: page.xsl
#    params:                   # for example "[title]": Reports
#  refresh.check:
#    max-pages: 100            # pages rendered before a generation is armed; 0 disables the check
#    timeout: 5s
#  renderers:
#    min: 2                    # one for each core
#    max: 4                    # two for each core
#    wait: 5s
#  render.timeout: 10s
#  result-documents:           # for a page that serves the chunks of a book
#    timeout: 2m
#    max-size: 64MB
#  optimizer.enabled: true     # false: no memoization or rewrites, to diagnose a wrong page
#  xslt.use-declared-version: false   # true: a document's stylesheet runs as the version that it declares
#  page-cache.size: 64MB       # 0 turns it off
#  shutdown.notice: 0s         # how long to keep serving after readiness goes down; 5s on Kubernetes
#  proxy:
#    url: http://localhost:9000 # forwards every request, and serves no site
#    timeout: 30s
#    max-concurrent: 64
#  sources:
#    memory: 64MB              # 12.5% of the heap
#    max-rows: 10000
#    max-size: 8MB
#    timeout: 10s
#    optional-wait: 2s
#    loaders: 4
#    max-waiting: 128
#    csv: {max-size: 256MB, timeout: 2m, queries: 2, downloads: 16}
#  ids:
#    block-size: 100
#    wait: 5s
#  accounts:
#    session-idle: 12h
#    attempts-per-name: 10
#    attempts-per-address: 100
#    attempt-window: 15m
#  bodies:
#    timeout: 60s
#    disk: 512MB
#  forms:
#    max: {body: 1MB, values: 10000, items: 5000}
#    concurrent: 100
#    timeout: 5s
#    resend-window: 24h
#  cluster:                    # on MySQL
#    node: web-1               # this node in the list of nodes; its host and port by default
#    departure: 30s
#  admin:
#    token: ${PLATEN_ADMIN_TOKEN}
#    open: false
