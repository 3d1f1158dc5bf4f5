# Platen's departures from Spring Boot's defaults. config/application.yml shows the settings that operators change.
spring:
  application.name: platen
  main.banner-mode: "off"
  web:
    # Tomcat rejects client requests for this path, so it cannot shadow a page.
    error.path: /WEB-INF/error
    # Static files come from the site, never from the class path.
    resources.add-mappings: false
  # The filter would read the body of a PUT, PATCH or DELETE without Platen's size limit.
  mvc.formcontent.filter.enabled: false
  # Nothing listens for these events.
  mvc.publish-request-handled-events: false
  servlet:
    multipart.enabled: false
    # Tomcat decodes the query as UTF-8, and the form handler decodes the request body itself.
    encoding.enabled: false

server:
  tomcat:
    accept-count: 1024
    connection-timeout: 20s
    # Exceeds a load balancer's typical 60s, so that the balancer closes an idle connection first and never sends a
    # request on one that Tomcat is closing.
    keep-alive-timeout: 65s
    max-keep-alive-requests: 10000
    use-relative-redirects: true
    # Browsers send these without percent-encoding, and Tomcat would respond with 400.
    relaxed-path-chars: ['[', ']', '|', '^']
    relaxed-query-chars: ['[', ']', '|', '^', '{', '}', '`', '\']
  # Missing from Tomcat's and Spring's tables.
  mime-mappings:
    apng: image/apng
    cjs: text/javascript
    ent: application/xml-external-parsed-entity
    geojson: application/geo+json
    glb: model/gltf-binary
    gltf: model/gltf+json
    heic: image/heic
    heif: image/heif
    jsonld: application/ld+json
    map: application/json
    markdown: text/markdown
    md: text/markdown
    mpd: application/dash+xml
    rng: application/xml
    sch: application/xml
    toml: application/toml
    vtt: text/vtt
    webmanifest: application/manifest+json
    xsd: application/xml
    yaml: application/yaml
    yml: application/yaml
  compression:
    enabled: true
    min-response-size: 1KB
    mime-types: >-
      text/html, text/css, text/plain, text/xml, text/csv, text/javascript, application/javascript, application/json,
      application/xml, application/xslt+xml, application/xhtml+xml, application/rss+xml, application/atom+xml,
      image/svg+xml, text/markdown, text/vtt, text/calendar, text/x-opml, application/ld+json, application/geo+json,
      application/feed+json, application/manifest+json, application/rdf+xml, application/tei+xml, application/yaml

management:
  server:
    port: 8081
    address: 127.0.0.1
  endpoints.web.exposure.include: >-
    health, info, metrics, prometheus, flyway, refresh, renderers, globalids, connections, sources, upstreams,
    errors, pages, console
  endpoint:
    env.access: none
    heapdump.access: none
    health:
      probes.enabled: true
      show-components: always
      group.liveness.include: livenessState, renderers

logging.level:
  # Platen logs these events itself. Flyway would advise restoring a backup after a mere syntax error.
  org.flywaydb: "off"
  # Platen reports FOP's events with their locations. Its log would add stack traces for harmless conditions.
  org.apache.fop: "off"
  org.apache.xmlgraphics: "off"
  # It would advise an upgrade for its vector search, which Platen does not use.
  org.apache.lucene: error
  com.zaxxer.hikari: warn
  # In an outage these would log a stack trace for each connection, and advise a shorter lifetime.
  com.zaxxer.hikari.pool.PoolBase: error
  com.zaxxer.hikari.pool.ProxyConnection: error
  # It would log a stack trace for each commit that an outage interrupts. Forms log those with a rate limit.
  org.springframework.jdbc.support.JdbcTransactionManager: "off"
  # The HTTP client would log the URLs and headers of sources, which are secrets.
  org.apache.hc: "off"
  org.springframework.boot.web.servlet.RegistrationBean: warn
