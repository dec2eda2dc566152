protocolVersion: 2
name: tensorflow-tensorboard
type: job
description: Trains briefly on MNIST while the cluster's TensorBoard plugin shows the curves on port 12006, with no sign-in.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 5 # Passes over the training data.
  rate: 0.001 # The learning rate.
  minutes: 30 # How long TensorBoard stays open after training.

prerequisites:
  - name: tensorflow
    type: dockerimage
    uri: tensorflow/tensorflow:2.21.0

taskRoles:
  train:
    instances: 1
    dockerImage: tensorflow
    resourcePerInstance:
      gpu: 0
      cpu: 2
      memoryMB: 4096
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

        model.fit(x, y, epochs=epochs, validation_data=test, verbose=0, callbacks=[
            keras.callbacks.LambdaCallback(on_epoch_end=report),
            keras.callbacks.TensorBoard("/tmp/tensorboard", histogram_freq=1),  # The plugin's logdir.
        ])
        EOF
      - sleep <% $parameters.minutes %>m # TensorBoard ends with the job.

extras:
  com.microsoft.pai.runtimeplugin:
    - plugin: cmd
      parameters:
        preCommands:
          - python3 -c 'import tensorboard' 2>/dev/null || pip install tensorboard
    - plugin: tensorboard
      parameters:
        port: 12006
        logdir:
          path: /tmp/tensorboard
