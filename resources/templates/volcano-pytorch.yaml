apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: pytorch-ddp
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 3
  maxRetry: 2 # Counts runs, so this is one retry.
  plugins:
    # Sets MASTER_ADDR, MASTER_PORT, RANK and WORLD_SIZE, and brings svc along.
    pytorch: [--master=master, --worker=worker, --port=23456]
    svc: [--publish-not-ready-addresses=true]
  policies:
    - events: [PodFailed, PodEvicted]
      action: RestartJob
  tasks:
    - name: master
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime
              # The workers run the same, so it is changed here in the text.
              command: &training
                - /bin/bash
                - -c
                - |
                  python3 -u - <<'EOF'
                  import torch
                  import torch.distributed as dist

                  dist.init_process_group("gloo")  # With GPUs, "nccl" is faster.
                  rank = dist.get_rank()
                  torch.manual_seed(rank)  # Each pod has data of its own.
                  inputs = torch.randn(512, 4)
                  targets = inputs @ torch.tensor([[2.0], [-1.0], [0.5], [3.0]])

                  model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 1))
                  optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
                  for epoch in range(1, 31):
                      optimizer.zero_grad()
                      loss = torch.nn.functional.mse_loss(model(inputs), targets)
                      loss.backward()  # Averages the gradients of all pods.
                      optimizer.step()
                      print(f"rank={rank} epoch={epoch} loss={loss.item():.4f}")
                  dist.barrier()
                  dist.destroy_process_group()
                  EOF
              resources:
                requests:
                  cpu: 1
                  memory: 2Gi
    - name: worker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: pytorch/pytorch:2.9.1-cuda12.8-cudnn9-runtime
              command: *training
              resources:
                requests:
                  cpu: 1
                  memory: 2Gi
