protocolVersion: 2
name: parameter-server
type: job
description: Workers send gradients from their own data to a server, which averages them and sends back the weights. Plain Python, with no GPU or download.

parameters:
  epochs: 10 # Passes over each worker's data.
  rate: 0.5 # The learning rate.
  batch: 20 # Examples in each worker's step.

prerequisites:
  - name: python
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  ps:
    instances: 1
    dockerImage: python
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 512
      ports:
        sync: 1
    commands:
      - |
        python3 -u - <<'EOF'
        import json, os, socket
        from statistics import fmean

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        examples = 200  # For each worker.
        count = int(os.environ["PAI_TASK_ROLE_TASK_COUNT_worker"])
        address = os.environ["PAI_CURRENT_CONTAINER_IP"], int(os.environ["PAI_PORT_LIST_ps_0_sync"])
        with socket.create_server(address, backlog=count) as server:
            workers = [server.accept()[0].makefile("rw") for _ in range(count)]

        def broadcast(message):
            for worker in workers:
                print(json.dumps(message), file=worker, flush=True)

        weights = [0.0] * 4
        for epoch in range(1, epochs + 1):
            history = []
            for start in range(0, examples, batch):
                broadcast({"weights": weights, "rows": [start, min(start + batch, examples)]})
                replies = [json.loads(worker.readline()) for worker in workers]
                for i in range(len(weights)):
                    weights[i] -= rate * fmean(reply["gradient"][i] for reply in replies)
                history += replies
            loss, accuracy = (fmean(reply[key] for reply in history) for key in ("loss", "accuracy"))
            print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")

        broadcast(None)
        for worker in workers:
            worker.read()  # Wait for it to hang up.
        EOF

  worker:
    instances: 2
    dockerImage: python
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 512
    completion:
      minSucceededInstances: -1 # The server decides when the job is done.
    commands:
      - |
        python3 -u - <<'EOF'
        import functools, json, math, os, random, socket, time
        from statistics import fmean

        index = int(os.environ["PAI_TASK_INDEX"])

        @functools.cache
        def example(row):
            """A point of this worker's data, and which side of a plane it lies on."""
            source = random.Random(f"{index}/{row}")
            x, y, z = (source.gauss(0, 1) for _ in range(3))
            return [x, y, z, 1], 2 * x - 3 * y + z > 0.5

        def evaluate(weights, rows):
            """The gradient, loss and accuracy of a logistic regression on these rows."""
            gradients, chances = [], []
            for point, label in map(example, range(*rows)):
                score = sum(w * x for w, x in zip(weights, point))
                chance = 1 / (1 + math.exp(-max(-30, min(30, score))))
                gradients.append([(chance - label) * x for x in point])
                chances.append(chance if label else 1 - chance)
            return {"gradient": [fmean(column) for column in zip(*gradients)],
                    "loss": -fmean(map(math.log, chances)),
                    "accuracy": fmean(chance > 0.5 for chance in chances)}

        address = os.environ["PAI_HOST_IP_ps_0"], int(os.environ["PAI_PORT_LIST_ps_0_sync"])
        while (connection := socket.socket()).connect_ex(address) != 0:
            time.sleep(0.1)  # The server is not listening yet.

        with connection, connection.makefile("rw") as server:
            steps = 0
            while request := json.loads(server.readline()):
                print(json.dumps(evaluate(**request)), file=server, flush=True)
                steps += 1
            print(f"Worker {index} sent {steps} gradients")
        EOF

extras:
  jobsmith:
    # On this computer, skip the image's download and use the system's Python.
    isolation: sandbox
