protocolVersion: 2
name: sweep
type: job
description: Trains a small classifier in plain Python in under a second. Its result depends on every parameter, so it suits a first sweep.

parameters:
  rate: 0.1 # The learning rate. Try 0.001 to 30.
  epochs: 10 # Passes over the training data.
  batch: 16 # Examples in each step.
  decay: 0 # Weight decay. Try 0 to 0.1.
  seed: 1 # Decides the first weights and the order of examples.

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
      - |
        python3 -u - <<'EOF'
        import math, random

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        decay, seed = <% $parameters.decay %>, <% $parameters.seed %>

        def example(source):
            """A point's features, and whether it lies in a circle with a blurred edge."""
            x, y = source.uniform(-1, 1), source.uniform(-1, 1)
            return [1, x, y, x * x, y * y], x * x + y * y + source.gauss(0, 0.08) < 0.6

        def predict(features):
            score = sum(w * f for w, f in zip(weights, features))
            return 1 / (1 + math.exp(-max(-30, min(30, score))))

        source = random.Random(0)  # Every run of a sweep gets the same data.
        train, test = ([example(source) for _ in range(400)] for _ in range(2))
        random.seed(seed)
        weights = [random.gauss(0, 0.5) for _ in range(5)]

        for epoch in range(1, epochs + 1):
            random.shuffle(train)
            for start in range(0, len(train), batch):
                errors = [(x, predict(x) - y) for x, y in train[start:start + batch]]
                for i, weight in enumerate(weights):
                    gradient = sum(x[i] * error for x, error in errors) / len(errors)
                    weights[i] -= rate * (gradient + decay * weight)
            chances = [predict(x) if y else 1 - predict(x) for x, y in test]
            loss = -sum(map(math.log, chances)) / len(test)
            accuracy = sum(chance > 0.5 for chance in chances) / len(test)
            print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")
        EOF

extras:
  jobsmith:
    # On this computer, skip the image's download and use the system's Python.
    isolation: sandbox
