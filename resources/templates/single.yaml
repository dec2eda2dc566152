protocolVersion: 2
name: my-job
type: job

prerequisites:
  - name: image
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  main:
    instances: 1
    dockerImage: image
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 1024
    commands:
      - echo "Hello from $PAI_JOB_NAME"
      - python3 --version
