apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: mindspore-lenet
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1 # The pods do not talk to each other, so each starts when it has room.
  maxRetry: 3 # Counts runs, so this is two retries.
  plugins:
    env: []
  policies:
    - events: [PodFailed, PodEvicted]
      action: RestartJob
  tasks:
    - name: lenet
      replicas: 8
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: lyd911/mindspore-cpu-example:0.2.0
              command:
                - /bin/bash
                - -c
                - |
                  echo "Replica $VC_TASK_INDEX trains LeNet"
                  python -u /tmp/lenet.py
              resources:
                requests:
                  cpu: 1
                  memory: 2Gi
                limits:
                  cpu: 1
