# A pod for copying a release to the site volume. It is not listed in kustomization.yaml, whose common label would
# make the Services select it.
apiVersion: v1
kind: Pod
metadata:
  name: platen-site-writer
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  # The same UID as Platen, so that Platen can read the copied files.
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: writer
      image: debian:stable-slim
      command: [sleep, infinity]
      workingDir: /site
      resources:
        requests: {cpu: 50m, memory: 64Mi}
        limits: {memory: 256Mi}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop: [ALL]
      volumeMounts:
        - {name: site, mountPath: /site}
  volumes:
    - name: site
      persistentVolumeClaim: {claimName: platen-site}
