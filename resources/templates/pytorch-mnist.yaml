protocolVersion: 2
name: pytorch-mnist
type: job
description: Trains a convolutional network on MNIST's handwritten digits with PyTorch, and saves its weights.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 5 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 64 # Examples in each step.
  output: output # The model's folder. On a cluster, only a storage keeps it.

prerequisites:
  - name: pytorch
    type: dockerimage
    uri: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime

taskRoles:
  train:
    instances: 1
    dockerImage: pytorch
    resourcePerInstance:
      gpu: 1
      cpu: 4
      memoryMB: 8192
    commands:
      - |
        python3 -u - <<'EOF'
        from pathlib import Path
        import torch
        from torch import nn
        from torch.utils.data import DataLoader, TensorDataset

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"
        output = Path(r"""<% $parameters.output %>""")
        output.mkdir(parents=True, exist_ok=True)
        device = "cuda" if torch.cuda.is_available() else "cpu"
        torch.manual_seed(0)
        patterns = torch.rand(10, 1, 28, 28)

        def load(train):
            if data == "sample":  # One noisy pattern for each class.
                labels = torch.randint(10, (1024 if train else 256,))
                return TensorDataset(patterns[labels] + 0.3 * torch.randn(len(labels), 1, 28, 28), labels)
            from torchvision import datasets, transforms
            return datasets.MNIST("data", train, transforms.ToTensor(), download=True)

        train, test = DataLoader(load(True), batch, shuffle=True), DataLoader(load(False), 256)
        model = nn.Sequential(
            nn.Conv2d(1, 16, 3), nn.ReLU(), nn.MaxPool2d(2),
            nn.Conv2d(16, 32, 3), nn.ReLU(), nn.MaxPool2d(2),
            nn.Flatten(), nn.Dropout(0.2), nn.Linear(32 * 5 * 5, 10),
        ).to(device)
        optimizer = torch.optim.Adam(model.parameters(), rate)

        for epoch in range(1, epochs + 1):
            model.train()
            for images, labels in train:
                optimizer.zero_grad()
                nn.functional.cross_entropy(model(images.to(device)), labels.to(device)).backward()
                optimizer.step()

            model.eval()
            loss = correct = 0
            with torch.no_grad():
                for images, labels in test:
                    scores = model(images.to(device)).cpu()
                    loss += nn.functional.cross_entropy(scores, labels, reduction="sum").item()
                    correct += (scores.argmax(1) == labels).sum().item()
            torch.save(model.state_dict(), output / "mnist.pt")
            count = len(test.dataset)
            print(f"epoch={epoch} loss={loss / count:.4f} accuracy={correct / count:.3f}")
        EOF
