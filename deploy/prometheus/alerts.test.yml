# Each alert must fire for a sustained fault, and not for a healthy node or a brief fault. Samples are 1m apart.
rule_files: [alerts.yml]

tests:
  - name: the last node goes
    interval: 1m
    input_series:
      - {series: 'up{job="platen", instance="a"}', values: 1x4 0x20}
      - {series: 'up{job="platen", instance="b"}', values: 1x9 0x15}
    alert_rule_test:
      - {alertname: PlatenDown, eval_time: 9m}
      - alertname: PlatenDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No Platen node is reachable."}

  - name: a restart, then a death
    interval: 1m
    input_series:
      - {series: 'up{job="platen", instance="a"}', values: 1 0 0 1x5 0x9}
    alert_rule_test:
      - {alertname: PlatenNodeDown, eval_time: 2m}
      - {alertname: PlatenNodeDown, eval_time: 8m}
      - alertname: PlatenNodeDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, severity: warning}
            exp_annotations: {summary: "a is unreachable."}

  - name: one error in a hundred, then one in ten
    interval: 1m
    input_series:
      - {series: 'http_server_requests_seconds_count{job="platen", instance="a", outcome="SUCCESS"}', values: 0+990x15 15750+900x15}
      - {series: 'http_server_requests_seconds_count{job="platen", instance="a", outcome="SERVER_ERROR"}', values: 0+10x15 250+100x15}
    alert_rule_test:
      - {alertname: PlatenErrors, eval_time: 15m}
      - alertname: PlatenErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "10% of responses are server errors."}

  - name: a burst, then overload
    interval: 1m
    input_series:
      - {series: 'platen_renderers_refusals_total{job="platen", instance="a"}', values: 0 50x9 60+60x10}
    alert_rule_test:
      - {alertname: PlatenOverloaded, eval_time: 2m}
      - {alertname: PlatenOverloaded, eval_time: 7m}
      - alertname: PlatenOverloaded
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, severity: warning}
            exp_annotations: {summary: "a is rejecting requests because of overload."}

  - name: a stuck renderer
    interval: 1m
    input_series:
      - {series: 'platen_renderers_stuck{job="platen", instance="a"}', values: 0 1 0 1x5}
    alert_rule_test:
      - {alertname: PlatenRendererStuck, eval_time: 1m}
      - {alertname: PlatenRendererStuck, eval_time: 2m}
      - alertname: PlatenRendererStuck
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, severity: warning}
            exp_annotations: {summary: "a has a render that cannot be stopped."}

  - name: the first refusal
    interval: 1m
    input_series:
      - {series: 'platen_refresh_seconds_count{job="platen", instance="a", outcome="refused"}', values: _x5 1x30}
    alert_rule_test:
      - {alertname: PlatenRefreshRefused, eval_time: 4m}
      - {alertname: PlatenRefreshRefused, eval_time: 20m}
      - alertname: PlatenRefreshRefused
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, outcome: refused, severity: info}
            exp_annotations: {summary: "a rejected a refresh."}

  - name: a later refusal
    interval: 1m
    input_series:
      - {series: 'platen_refresh_seconds_count{job="platen", instance="a", outcome="refused"}', values: 1x20 2x20}
    alert_rule_test:
      - {alertname: PlatenRefreshRefused, eval_time: 20m}
      - {alertname: PlatenRefreshRefused, eval_time: 40m}
      - alertname: PlatenRefreshRefused
        eval_time: 22m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, outcome: refused, severity: info}
            exp_annotations: {summary: "a rejected a refresh."}

  - name: files that arrive late, then never
    interval: 1m
    input_series:
      - {series: 'platen_cluster_behind{job="platen", instance="a"}', values: 1 1 0 1x9}
    alert_rule_test:
      - {alertname: PlatenNodeBehind, eval_time: 1m}
      - {alertname: PlatenNodeBehind, eval_time: 2m}
      - alertname: PlatenNodeBehind
        eval_time: 9m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, severity: warning}
            exp_annotations: {summary: "a does not serve the latest refresh."}

  - name: an outage
    interval: 1m
    input_series:
      - {series: 'platen_cluster_connected{job="platen", instance="a"}', values: 1 0 1 0x5}
    alert_rule_test:
      - {alertname: PlatenDatabaseAway, eval_time: 1m}
      - {alertname: PlatenDatabaseAway, eval_time: 2m}
      - alertname: PlatenDatabaseAway
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, severity: critical}
            exp_annotations: {summary: "a cannot reach MySQL."}

  - name: one post refused, then many
    interval: 1m
    input_series:
      - {series: 'platen_forms_posts_total{job="platen", instance="a", outcome="unavailable"}', values: 0 1x9 2+5x10}
    alert_rule_test:
      - {alertname: PlatenPostsUnavailable, eval_time: 4m}
      - {alertname: PlatenPostsUnavailable, eval_time: 8m}
      - alertname: PlatenPostsUnavailable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, outcome: unavailable, severity: critical}
            exp_annotations: {summary: "a is responding to posts with 503."}

  - name: a pool that is too small
    interval: 1m
    input_series:
      - {series: 'hikaricp_connections_pending{job="platen", instance="a", pool="main"}', values: 3 0 4x9}
    alert_rule_test:
      - {alertname: PlatenConnectionsExhausted, eval_time: 0m}
      - {alertname: PlatenConnectionsExhausted, eval_time: 1m}
      - alertname: PlatenConnectionsExhausted
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, pool: main, severity: warning}
            exp_annotations: {summary: "On a, requests wait for a connection."}

  - name: no ID available
    interval: 1m
    input_series:
      - {series: 'platen_ids_timeouts_total{job="platen", instance="a", class="order"}', values: 0x4 1x9}
    alert_rule_test:
      - {alertname: PlatenIdsUnavailable, eval_time: 4m}
      - {alertname: PlatenIdsUnavailable, eval_time: 12m}
      - alertname: PlatenIdsUnavailable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, class: order, severity: warning}
            exp_annotations: {summary: "a ran out of IDs of class order."}

  - name: a service that stays away
    interval: 1m
    input_series:
      - {series: 'platen_sources_failing{job="platen", instance="a", source="rates"}', values: 1 1 0 1x15}
    alert_rule_test:
      - {alertname: PlatenSourceFailing, eval_time: 1m}
      - {alertname: PlatenSourceFailing, eval_time: 9m}
      - alertname: PlatenSourceFailing
        eval_time: 14m
        exp_alerts:
          - exp_labels: {job: platen, instance: a, source: rates, severity: warning}
            exp_annotations: {summary: "a cannot load the source rates."}

  - name: a heap that fills
    interval: 1m
    input_series:
      - {series: 'jvm_gc_pause_seconds_sum{job="platen", instance="a"}', values: 0+1x15 45+30x20}
    alert_rule_test:
      - {alertname: PlatenHeapShort, eval_time: 15m}
      - alertname: PlatenHeapShort
        eval_time: 35m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations: {summary: "a spends over 20% of its time in garbage collection."}
