# Scrapes the three nodes of deploy/compose from their host. The alerts and the dashboard expect the job's name.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: platen
    metrics_path: /actuator/prometheus
    authorization:
      credentials_file: /etc/prometheus/platen-admin-token
    # In Kubernetes: dns_sd_configs: [{names: [platen-management.NAMESPACE.svc], type: A, port: 8081}]
    static_configs:
      - targets: ["127.0.0.1:8081", "127.0.0.1:8082", "127.0.0.1:8083"]
