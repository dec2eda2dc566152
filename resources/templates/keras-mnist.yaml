protocolVersion: 2
name: keras-mnist
type: job
description: Trains a convolutional network on MNIST's handwritten digits with Keras, and saves the model.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 5 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 64 # Examples in each step.
  output: output # The model's folder. On a cluster, only a storage keeps it.

prerequisites:
  - name: tensorflow
    type: dockerimage
    uri: tensorflow/tensorflow:latest-gpu

taskRoles:
  train:
    instances: 1
    dockerImage: tensorflow
    resourcePerInstance:
      gpu: 1
      cpu: 4
      memoryMB: 8192
    commands:
      - |
        python3 -u - <<'EOF'
        from pathlib import Path
        import keras
        import numpy as np
        from keras import layers

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"
        output = Path(r"""<% $parameters.output %>""")
        output.mkdir(parents=True, exist_ok=True)
        keras.utils.set_random_seed(0)

        if data == "sample":  # One noisy pattern for each class.
            y = np.arange(1280) % 10
            x = np.random.uniform(0, 192, (10, 28, 28))[y] + np.random.uniform(0, 63, (1280, 28, 28))
            (x, y), test = (x[:1024], y[:1024]), (x[1024:], y[1024:])
        else:
            (x, y), test = keras.datasets.mnist.load_data()

        model = keras.Sequential([
            keras.Input((28, 28)), layers.Reshape((28, 28, 1)), layers.Rescaling(1 / 255),
            layers.Conv2D(16, 5, strides=2, activation="relu"),
            layers.Conv2D(32, 3, strides=2, activation="relu"),
            layers.Flatten(), layers.Dropout(0.2), layers.Dense(10, activation="softmax"),
        ])
        model.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy", metrics=["accuracy"])

        def report(epoch, logs):
            print(f"epoch={epoch + 1}", *(f"{name}={value:.4f}" for name, value in logs.items()))

        model.fit(x, y, batch_size=batch, epochs=epochs, validation_data=test, verbose=0,
                  callbacks=[keras.callbacks.LambdaCallback(on_epoch_end=report)])
        model.save(output / "mnist.keras")
        EOF
