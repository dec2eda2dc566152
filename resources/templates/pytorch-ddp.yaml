protocolVersion: 2
name: pytorch-ddp
type: job
description: Trains one CIFAR-10 network on several workers with PyTorch's DistributedDataParallel. Each instance uses one GPU.

parameters:
  data: cifar10 # cifar10 is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 64 # Examples in each worker's step.
  backend: nccl # nccl or gloo. Without a GPU it is always gloo.

prerequisites:
  - name: pytorch
    type: dockerimage
    uri: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime

taskRoles:
  worker:
    instances: 2
    dockerImage: pytorch
    resourcePerInstance:
      gpu: 1
      cpu: 4
      memoryMB: 8192
      ports:
        sync: 1
    commands:
      - |
        # Talk over the network interface that has this task's address.
        interface=$(python3 - <<'EOF'
        import contextlib, fcntl, os, socket

        SIOCGIFADDR = 0x8915
        for _, name in socket.if_nameindex():
            with socket.socket() as probe, contextlib.suppress(OSError):
                address = fcntl.ioctl(probe, SIOCGIFADDR, name.encode().ljust(40, b"\0"))[20:24]
                if socket.inet_ntoa(address) == os.environ["PAI_CURRENT_CONTAINER_IP"]:
                    print(name)
                    break
        EOF
        )
        export GLOO_SOCKET_IFNAME=$interface NCCL_SOCKET_IFNAME=$interface
        export MASTER_ADDR=$PAI_HOST_IP_worker_0 MASTER_PORT=$PAI_PORT_LIST_worker_0_sync
        export RANK=$PAI_TASK_INDEX WORLD_SIZE=$PAI_TASK_ROLE_TASK_COUNT_worker
      - |
        python3 -u - <<'EOF'
        import torch
        import torch.distributed as dist
        from torch import nn
        from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("cifar10", "sample"), f"Unknown data: {data}"
        device = "cuda" if torch.cuda.is_available() else "cpu"
        dist.init_process_group(r"""<% $parameters.backend %>""" if device == "cuda" else "gloo")
        torch.manual_seed(0)

        if data == "sample":  # One noisy pattern for each class.
            labels = torch.randint(10, (512,))
            dataset = TensorDataset(torch.rand(10, 3, 32, 32)[labels] + 0.3 * torch.randn(512, 3, 32, 32), labels)
        else:
            from torchvision import datasets, transforms
            dataset = datasets.CIFAR10(f"data{dist.get_rank()}", transform=transforms.ToTensor(), download=True)
        sampler = DistributedSampler(dataset)

        def stage(inputs, outputs):
            return nn.Sequential(nn.Conv2d(inputs, outputs, 3, 2, 1), nn.BatchNorm2d(outputs), nn.ReLU())

        network = nn.Sequential(stage(3, 32), stage(32, 64), stage(64, 64), nn.Flatten(), nn.Linear(1024, 10))
        model = nn.parallel.DistributedDataParallel(network.to(device))
        optimizer = torch.optim.Adam(model.parameters(), rate)

        for epoch in range(1, epochs + 1):
            sampler.set_epoch(epoch)
            totals = torch.zeros(3, device=device)
            for images, labels in DataLoader(dataset, batch, sampler=sampler):
                scores, labels = model(images.to(device)), labels.to(device)
                losses = nn.functional.cross_entropy(scores, labels, reduction="none")
                optimizer.zero_grad()
                losses.mean().backward()  # Averages the gradients of all workers.
                optimizer.step()
                totals += torch.stack([losses.detach(), scores.argmax(1) == labels, torch.ones_like(losses)]).sum(1)
            dist.all_reduce(totals)
            loss, correct, count = totals.tolist()
            print(f"epoch={epoch} loss={loss / count:.4f} accuracy={correct / count:.3f}")
        dist.destroy_process_group()
        EOF
