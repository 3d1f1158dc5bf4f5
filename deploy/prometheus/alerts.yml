# docs/operations.md lists each alert under "Failures", with its solution.
groups:
  - name: platen
    rules:
      - alert: PlatenDown
        expr: absent(up{job="platen"} == 1)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: No Platen node is reachable.}

      - alert: PlatenNodeDown
        expr: up{job="platen"} == 0
        for: 3m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is unreachable."}

      - alert: PlatenErrors
        expr: |
          sum(rate(http_server_requests_seconds_count{job="platen", outcome="SERVER_ERROR"}[5m]))
            / sum(rate(http_server_requests_seconds_count{job="platen"}[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of responses are server errors."}

      - alert: PlatenOverloaded
        expr: rate(platen_renderers_refusals_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is rejecting requests because of overload."}

      - alert: PlatenRendererStuck
        expr: platen_renderers_stuck > 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has a render that cannot be stopped."}

      # The series first appears with the first rejected refresh, which increase() alone would miss.
      - alert: PlatenRefreshRefused
        expr: |
          increase(platen_refresh_seconds_count{outcome="refused"}[10m]) > 0
            or (platen_refresh_seconds_count{outcome="refused"}
                  unless last_over_time(platen_refresh_seconds_count{outcome="refused"}[1h] offset 10m))
        labels: {severity: info}
        annotations: {summary: "{{ $labels.instance }} rejected a refresh."}

      - alert: PlatenNodeBehind
        expr: platen_cluster_behind == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does not serve the latest refresh."}

      - alert: PlatenDatabaseAway
        expr: platen_cluster_connected == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot reach MySQL."}

      - alert: PlatenPostsUnavailable
        expr: rate(platen_forms_posts_total{outcome="unavailable"}[5m]) > 0
        for: 6m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} is responding to posts with 503."}

      - alert: PlatenConnectionsExhausted
        expr: hikaricp_connections_pending{job="platen", pool="main"} > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "On {{ $labels.instance }}, requests wait for a connection."}

      - alert: PlatenIdsUnavailable
        expr: increase(platen_ids_timeouts_total[5m]) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} ran out of IDs of class {{ $labels.class }}."}

      - alert: PlatenSourceFailing
        expr: platen_sources_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot load the source {{ $labels.source }}."}

      - alert: PlatenHeapShort
        expr: sum by (instance) (rate(jvm_gc_pause_seconds_sum{job="platen"}[5m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} spends over 20% of its time in garbage collection."}
