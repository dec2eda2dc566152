protocolVersion: 2
name: my-distributed-job
type: job

prerequisites:
  - name: image
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  ps:
    instances: 1
    dockerImage: image
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 1024
      ports:
        sync: 1
    completion:
      minSucceededInstances: -1 # The workers decide when the job is done.
    commands:
      - |
        python3 -u - <<'EOF'
        import os, socket

        address = os.environ["PAI_HOST_IP_ps_0"], int(os.environ["PAI_PORT_LIST_ps_0_sync"])
        with socket.create_server(address) as server:
            for _ in range(int(os.environ["PAI_TASK_ROLE_TASK_COUNT_worker"])):
                with server.accept()[0] as worker:
                    name = worker.makefile().readline().strip()
                    print(name, "has joined")
                    worker.sendall(f"Welcome, {name}\n".encode())
        EOF

  worker:
    instances: 2
    dockerImage: image
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 1024
    commands:
      - |
        python3 -u - <<'EOF'
        import os, socket, time

        address = os.environ["PAI_HOST_IP_ps_0"], int(os.environ["PAI_PORT_LIST_ps_0_sync"])
        while (server := socket.socket()).connect_ex(address) != 0:
            time.sleep(0.2)  # The server is not listening yet.
        server.sendall(f"worker {os.environ['PAI_TASK_INDEX']}\n".encode())
        print(server.makefile().readline().strip())
        EOF
