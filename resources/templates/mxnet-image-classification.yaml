protocolVersion: 2
name: mxnet-image-classification
type: job
description: Trains a network from MXNet's model zoo on CIFAR-10's small photos.

parameters:
  data: cifar10 # cifar10 is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 128 # Examples in each step.
  network: resnet18_v2 # Any ResNet of the model zoo, such as resnet50_v1.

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
        from mxnet.gluon.data import vision

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("cifar10", "sample"), f"Unknown data: {data}"
        device = mx.gpu() if mx.test_utils.list_gpus() else mx.cpu()
        mx.random.seed(0)
        patterns = nd.random.uniform(shape=(10, 3, 32, 32))

        def load(train):
            if data == "sample":  # One noisy pattern for each class.
                labels = nd.arange(256) % 10
                images = patterns.take(labels) + nd.random.normal(0, 0.3, shape=(256, 3, 32, 32))
                dataset = gluon.data.ArrayDataset(images, labels)
            else:
                dataset = vision.CIFAR10(train=train).transform_first(vision.transforms.ToTensor())
            return gluon.data.DataLoader(dataset, batch, shuffle=train)

        train, test = load(True), load(False)
        model = gluon.model_zoo.vision.get_model(r"""<% $parameters.network %>""", classes=10, thumbnail=True)
        model.initialize(mx.init.Xavier(), ctx=device)
        model.hybridize()
        trainer = gluon.Trainer(model.collect_params(), "adam", {"learning_rate": rate})
        error = gluon.loss.SoftmaxCrossEntropyLoss()

        for epoch in range(1, epochs + 1):
            loss, accuracy = mx.metric.Loss(), mx.metric.Accuracy()
            for images, labels in train:
                with autograd.record():
                    losses = error(model(images.as_in_context(device)), labels.as_in_context(device))
                losses.backward()
                trainer.step(len(images))
                loss.update(None, [losses])
            for images, labels in test:
                accuracy.update([labels], [model(images.as_in_context(device))])
            print(f"epoch={epoch} loss={loss.get()[1]:.4f} accuracy={accuracy.get()[1]:.3f}")
        EOF
