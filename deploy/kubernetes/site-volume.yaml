# Stores the site's releases and the symlink "current". Every pod reads it, and the site's deployment process writes it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: platen-site
spec:
  accessModes: [ReadWriteMany]
  # storageClassName: nfs    # Most clusters' default class offers no ReadWriteMany, and leaves the claim pending.
  resources:
    requests: {storage: 1Gi}
