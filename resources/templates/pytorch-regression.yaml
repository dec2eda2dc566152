protocolVersion: 2
name: pytorch-regression
type: job
description: Fits a polynomial to noisy points with PyTorch, and prints the coefficients that it finds. Needs no GPU or data set.

parameters:
  epochs: 20 # Passes over the training data.
  rate: 0.2 # The learning rate.
  degree: 3 # The polynomial's degree.
  noise: 0.1 # The standard deviation of the noise.

prerequisites:
  - name: pytorch
    type: dockerimage
    uri: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime

taskRoles:
  train:
    instances: 1
    dockerImage: pytorch
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
    commands:
      - |
        python3 -u - <<'EOF'
        import torch
        from torch import nn
        from torch.utils.data import DataLoader, TensorDataset

        epochs, rate = <% $parameters.epochs %>, <% $parameters.rate %>
        degree, noise = <% $parameters.degree %>, <% $parameters.noise %>
        torch.manual_seed(0)

        truth = torch.randn(degree + 1)
        powers = torch.linspace(-1, 1, 512).unsqueeze(1) ** torch.arange(degree + 1)
        targets = powers @ truth + noise * torch.randn(len(powers))
        batches = DataLoader(TensorDataset(powers, targets), 32, shuffle=True)

        model = nn.Linear(degree + 1, 1, bias=False)  # The power 0 is the bias.
        optimizer = torch.optim.SGD(model.parameters(), rate, momentum=0.5)

        def error(x, y):
            return nn.functional.mse_loss(model(x).squeeze(1), y)

        for epoch in range(1, epochs + 1):
            for x, y in batches:
                optimizer.zero_grad()
                error(x, y).backward()
                optimizer.step()
            print(f"epoch={epoch} loss={error(powers, targets).item():.4f}")

        for name, coefficients in ("True", truth), ("Fitted", model.weight[0]):
            print(f"{name}:", *(f"{c:+.2f} x^{i}" for i, c in enumerate(coefficients.tolist())))
        EOF
