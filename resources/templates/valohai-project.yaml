# The steps of a small project. They need only Python, so each also runs on this computer.
# Replace their commands with your own, and name an environment with a GPU where one is needed.

- step:
    name: build
    description: Makes the data that the other steps take as their input.
    image: python:3.13-slim
    parameters:
      - name: points
        type: integer
        default: 200 # how many to make
        min: 10
    command:
      - |
        python3 - {parameter-value:points} > "$VH_OUTPUTS_DIR/points.csv" <<'EOF'
        import random, sys
        random.seed(1)
        for _ in range(int(sys.argv[1])):
            x = random.uniform(-1, 1)
            print(x, 3 * x + 1 + random.gauss(0, 0.1), sep=",")
        EOF
      - wc -l "$VH_OUTPUTS_DIR/points.csv"

- step:
    name: train-cpu
    description: Fits a line to the points.
    image: python:3.13-slim
    inputs:
      - name: points
        default: datum://
        filename: points.csv
        description: The points.csv of the build step.
    parameters:
      - name: epochs
        type: integer
        default: 30
        min: 1
      - name: rate
        type: float
        default: 0.3
        min: 0.0
        max: 1.0
    command:
      - |
        python3 -u - {parameter-value:epochs} {parameter-value:rate} <<'EOF'
        import json, os, sys
        epochs, rate = int(sys.argv[1]), float(sys.argv[2])
        points = [tuple(map(float, line.split(","))) for line in open(os.environ["VH_INPUTS_DIR"] + "/points/points.csv")]
        slope = offset = 0.0
        for epoch in range(1, epochs + 1):
            errors = [(slope * x + offset - y, x) for x, y in points]
            slope -= rate * 2 * sum(error * x for error, x in errors) / len(points)
            offset -= rate * 2 * sum(error for error, _ in errors) / len(points)
            # Valohai keeps each line of JSON as metadata.
            print(json.dumps(dict(epoch=epoch, loss=sum(error ** 2 for error, _ in errors) / len(points))))
        json.dump([slope, offset], open(os.environ["VH_OUTPUTS_DIR"] + "/model.json", "w"))
        EOF
    resources:
      cpu: {max: 1}
      memory: {max: 512}

- step:
    name: train-gpu
    description: Fits the same line with PyTorch, on a GPU if there is one.
    image: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime
    inputs:
      - name: points
        default: datum://
        filename: points.csv
        description: The points.csv of the build step.
    parameters:
      - name: epochs
        type: integer
        default: 30
        min: 1
    command:
      - |
        python3 -u - {parameter-value:epochs} <<'EOF'
        import json, os, sys, torch
        device = "cuda" if torch.cuda.is_available() else "cpu"
        rows = [list(map(float, line.split(","))) for line in open(os.environ["VH_INPUTS_DIR"] + "/points/points.csv")]
        x, y = torch.tensor(rows, device=device).split(1, dim=1)
        model = torch.nn.Linear(1, 1).to(device)
        optimizer = torch.optim.SGD(model.parameters(), lr=0.3)
        for epoch in range(1, int(sys.argv[1]) + 1):
            optimizer.zero_grad()
            loss = torch.nn.functional.mse_loss(model(x), y)
            loss.backward()
            optimizer.step()
            print(json.dumps(dict(epoch=epoch, loss=loss.item(), device=device)))
        json.dump([model.weight.item(), model.bias.item()], open(os.environ["VH_OUTPUTS_DIR"] + "/model.json", "w"))
        EOF
    resources:
      cpu: {max: 4}
      memory: {max: 8192}
      devices: {nvidia.com/gpu: 1}
    time-limit: 1h

- step:
    name: evaluate
    description: Measures a model's error.
    image: python:3.13-slim
    inputs:
      - name: points
        default: datum://
        filename: points.csv
        description: The points.csv of the build step.
      - name: model
        default: datum://
        filename: model.json
        description: The model.json of a training step.
    command:
      - |
        cd "$VH_INPUTS_DIR"
        python3 - <<'EOF'
        import json
        slope, offset = json.load(open("model/model.json"))
        points = [tuple(map(float, line.split(","))) for line in open("points/points.csv")]
        print(json.dumps(dict(error=sum(abs(slope * x + offset - y) for x, y in points) / len(points))))
        EOF

- step:
    name: check-gpu
    description: Says which GPUs the machine has.
    image: python:3.13-slim
    command:
      - (nvidia-smi || echo "There is no NVIDIA GPU here.") 2>&1 | tee "$VH_OUTPUTS_DIR/gpus.txt"
    resources:
      devices: {nvidia.com/gpu: 1}
