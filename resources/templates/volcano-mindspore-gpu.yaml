apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: mindspore-mpi
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 3
  maxRetry: 2 # Counts runs, so this is one retry.
  plugins:
    ssh: [] # Keys between the pods. The workers start the server themselves.
    svc: []
  policies:
    - events: [PodFailed, PodEvicted]
      action: RestartJob
  tasks:
    - name: mpimaster
      replicas: 1
      policies:
        # The workers only serve SSH, and never end by themselves.
        - event: TaskCompleted
          action: CompleteJob
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: lyd911/mindspore-gpu-example:0.2.0
              command:
                - /bin/bash
                - -c
                - |
                  for worker in $(cat /etc/volcano/mpiworker.host); do
                    until ssh -o ConnectTimeout=5 "$worker" true; do
                      ((SECONDS < 600)) || { echo "$worker does not answer" >&2; exit 1; }
                      sleep 2
                    done
                  done
                  mpiexec --allow-run-as-root --prefix /usr/local/openmpi-3.1.5 \
                    --host "$VC_MPIWORKER_HOSTS" -np "$VC_MPIWORKER_NUM" \
                    python -u /tmp/gpu-test.py
              resources:
                requests:
                  cpu: 500m
                  memory: 1Gi
    - name: mpiworker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: lyd911/mindspore-gpu-example:0.2.0
              command:
                - /bin/bash
                - -c
                - |
                  mkdir -p /run/sshd
                  exec /usr/sbin/sshd -D -e
              ports:
                - name: ssh
                  containerPort: 22
              resources:
                requests:
                  cpu: 2
                  memory: 8Gi
                limits:
                  nvidia.com/gpu: 1
