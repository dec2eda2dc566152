protocolVersion: 2
name: mxnet-autoencoder
type: job
description: Trains an MXNet autoencoder that squeezes each MNIST digit into a few numbers and draws it again.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 128 # Examples in each step.
  latent: 16 # How many numbers describe an image.

prerequisites:
  - name: mxnet
    type: dockerimage
    uri: openpai/standard:python_3.6-mxnet_1.5.1-gpu

taskRoles:
  train:
    instances: 1
    dockerImage: mxnet
    resourcePerInstance:
      gpu: 1
      cpu: 4
      memoryMB: 8192
    commands:
      - |
        python3 -u - <<'EOF'
        import mxnet as mx
        from mxnet import autograd, gluon, nd
        from mxnet.gluon import nn

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        latent = <% $parameters.latent %>
        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"
        device = mx.gpu() if mx.test_utils.list_gpus() else mx.cpu()
        mx.random.seed(0)

        if data == "sample":  # Ten patterns, with noise.
            images = 0.8 * nd.tile(nd.random.uniform(shape=(10, 784)), reps=(100, 1))
            images += nd.random.uniform(0, 0.2, shape=images.shape)
        else:
            images = gluon.data.vision.MNIST().transform(lambda x, y: x.reshape(-1).astype("float32") / 255)
        batches = gluon.data.DataLoader(images, batch, shuffle=True)

        model = nn.HybridSequential()
        model.add(nn.Dense(256, activation="relu"), nn.Dense(latent))  # The encoder.
        model.add(nn.Dense(256, activation="relu"), nn.Dense(784, activation="sigmoid"))  # The decoder.
        model.initialize(mx.init.Xavier(), ctx=device)
        model.hybridize()
        trainer = gluon.Trainer(model.collect_params(), "adam", {"learning_rate": rate})
        error = gluon.loss.L2Loss()

        for epoch in range(1, epochs + 1):
            total = 0
            for x in batches:
                x = x.as_in_context(device)
                with autograd.record():
                    losses = error(model(x), x)
                losses.backward()
                trainer.step(len(x))
                total += losses.sum().asscalar()
            print(f"epoch={epoch} loss={total / len(images):.5f}")
        EOF
