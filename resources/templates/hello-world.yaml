protocolVersion: 2
name: hello-world
type: job
description: Trains a tiny neural network in plain Python, with no GPU or download.

parameters:
  epochs: 20 # passes over the data
  rate: 1.5 # learning rate

prerequisites:
  - name: python
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  train:
    instances: 1
    dockerImage: python
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 512
    commands:
      - echo "Hello from $PAI_JOB_NAME"
      - |
        python3 -u - <% $parameters.epochs %> <% $parameters.rate %> <<'EOF'
        import math, random, sys, time

        epochs, rate = int(sys.argv[1]), float(sys.argv[2])
        random.seed(1)

        # The task: tell whether a point lies inside a circle.
        points = [(random.uniform(-1, 1), random.uniform(-1, 1), 1) for _ in range(200)]
        inside = [x * x + y * y < 0.6 for x, y, _ in points]
        hidden = [[random.gauss(0, 1.5) for _ in range(3)] for _ in range(8)]
        output = [0.0] * 9

        def dot(a, b):
            return sum(x * y for x, y in zip(a, b))

        def step():
            """One step of gradient descent. Returns the loss and accuracy before it."""
            loss = correct = 0
            changes = []
            for point, label in zip(points, inside):
                units = [math.tanh(dot(weights, point)) for weights in hidden] + [1]
                chance = 1 / (1 + math.exp(-dot(output, units)))
                loss -= math.log(chance if label else 1 - chance)
                correct += (chance > 0.5) == label
                changes.append((point, units, rate * (label - chance) / len(points)))
            for point, units, change in changes:
                for i, weights in enumerate(hidden):
                    for j in range(3):
                        weights[j] += change * output[i] * (1 - units[i] ** 2) * point[j]
                for i, unit in enumerate(units):
                    output[i] += change * unit
            return loss / len(points), correct / len(points)

        for epoch in range(1, epochs + 1):
            loss, accuracy = [step() for _ in range(8)][-1]
            print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")
            time.sleep(0.12)  # Slow enough to watch.
        EOF
      - echo "Training finished"

extras:
  jobsmith:
    # On this computer, skip the image's download and use the system's Python.
    isolation: sandbox
