apiVersion: batch/v1
kind: Job
metadata:
  name: hello-world
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command:
            - /bin/sh
            - -c
            - |
              echo "Hello from pod $JOB_COMPLETION_INDEX on $(hostname)"
              for step in 1 2 3; do
                echo "step=$step"
                sleep 1
              done
          resources:
            requests:
              cpu: 100m
              memory: 32Mi
