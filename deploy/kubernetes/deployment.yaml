apiVersion: apps/v1
kind: Deployment
metadata:
  name: platen
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    spec:
      # Covers platen.shutdown.notice (5s), in-flight requests (30s) and closing the database.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # The Services would otherwise become PLATEN_* variables, which Spring reads as settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: platen
      containers:
        - name: platen
          image: platen
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 8081}
          envFrom:
            - configMapRef: {name: platen-settings}
          env:
            - name: PLATEN_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: platen, key: admin-token}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef: {name: platen, key: database-password}
          # The image gives the heap 70% of the memory limit. With no CPU limit, the JVM counts all of the host's cores.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          # Startup can wait 30 minutes for another node's migration, and an interrupted migration needs a repair.
          startupProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 1000
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 5
            timeoutSeconds: 3
          # Do not probe /actuator/health: a database outage would restart every pod and clear its caches.
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: site, mountPath: /site, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: site
          persistentVolumeClaim: {claimName: platen-site, readOnly: true}
        # Tomcat's work directory and the temporary files of CSV downloads.
        - name: tmp
          emptyDir: {}
