# Three Platen nodes on an external MySQL server. See docs/operations.md to create the Secret and populate the volume.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - services.yaml
  - disruption-budget.yaml
  - site-volume.yaml

labels:
  - pairs:
      app.kubernetes.io/name: platen
    includeSelectors: true

# Build the project's Dockerfile, push the image, and set its name here.
images:
  - name: platen
    newName: registry.example/platen
    newTag: "1"

# The ConfigMap's name includes a content hash, so a changed setting triggers a rolling update.
configMapGenerator:
  - name: platen-settings
    envs: [settings.env]
