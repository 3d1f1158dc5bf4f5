apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: platen
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: platen
