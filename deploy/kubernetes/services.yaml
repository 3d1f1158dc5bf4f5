# The page port. Point your Ingress or Gateway here.
apiVersion: v1
kind: Service
metadata:
  name: platen
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
---
# The management port. Do not expose it outside the cluster. The name resolves to every pod, for Prometheus DNS discovery.
apiVersion: v1
kind: Service
metadata:
  name: platen-management
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  ports:
    - {name: management, port: 8081, targetPort: management}
