protocolVersion: 2
name: tensorflow-serving
type: job
description: Trains an MNIST model and serves it with TensorFlow Serving over REST and gRPC, with no sign-in.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 3 # Passes over the training data.
  rate: 0.001 # The learning rate.
  minutes: 60 # How long the server stays open.

prerequisites:
  - name: tensorflow
    type: dockerimage
    uri: tensorflow/tensorflow:2.19.0
  - name: serving
    type: dockerimage
    uri: tensorflow/serving:2.19.0 # No older than the TensorFlow that exports the model.

taskRoles:
  train:
    instances: 1
    dockerImage: tensorflow
    completion:
      minSucceededInstances: -1 # The job goes on once the model is trained.
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
      ports:
        model: 1
    commands:
      - |
        python3 -u - <<'EOF'
        import keras
        import numpy as np
        from keras import layers

        epochs, rate = <% $parameters.epochs %>, <% $parameters.rate %>
        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"
        keras.utils.set_random_seed(0)

        if data == "sample":  # One noisy pattern for each class.
            y = np.arange(1280) % 10
            x = np.random.uniform(0, 192, (10, 28, 28))[y] + np.random.uniform(0, 63, (1280, 28, 28))
            (x, y), test = (x[:1024], y[:1024]), (x[1024:], y[1024:])
        else:
            (x, y), test = keras.datasets.mnist.load_data()

        model = keras.Sequential([
            keras.Input((28, 28)), layers.Rescaling(1 / 255), layers.Flatten(),
            layers.Dense(128, activation="relu"), layers.Dense(10, activation="softmax"),
        ])
        model.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy", metrics=["accuracy"])

        def report(epoch, logs):
            print(f"epoch={epoch + 1}", *(f"{name}={value:.4f}" for name, value in logs.items()))

        model.fit(x, y, epochs=epochs, validation_data=test, verbose=0,
                  callbacks=[keras.callbacks.LambdaCallback(on_epoch_end=report)])
        model.export("models/mnist/1", verbose=False)
        EOF
      - tar -czf model.tgz models
      - |
        python3 -u - <<'EOF' # Hands the model to the server, so the roles need no shared storage.
        import os, socket

        with socket.create_server(("", int(os.environ["PAI_PORT_LIST_train_0_model"]))) as listener:
            with listener.accept()[0] as server, open("model.tgz", "rb") as model:
                server.sendfile(model)
        EOF

  serve:
    instances: 1
    dockerImage: serving
    resourcePerInstance:
      gpu: 0
      cpu: 1
      memoryMB: 2048
      ports:
        rest: 1
        grpc: 1
    commands:
      - tensorflow_model_server --version
      - until cat <"/dev/tcp/$PAI_HOST_IP_train_0/$PAI_PORT_LIST_train_0_model" >model.tgz; do sleep 1; done 2>/dev/null
      - tar -xzf model.tgz
      - echo "POST 28x28 images as instances to http://$PAI_HOST_IP_serve_0:$PAI_PORT_LIST_serve_0_rest/v1/models/mnist:predict"
      - |
        timeout <% $parameters.minutes %>m tensorflow_model_server \
          --model_name=mnist --model_base_path="$PWD/models/mnist" \
          --port="$PAI_PORT_LIST_serve_0_grpc" --rest_api_port="$PAI_PORT_LIST_serve_0_rest" ||
          [ $? = 124 ] # Its time is up.
