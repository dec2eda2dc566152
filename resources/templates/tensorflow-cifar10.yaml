protocolVersion: 2
name: tensorflow-cifar10
type: job
description: Trains a convolutional network on CIFAR-10's small photos with TensorFlow, in a training loop that you can change.

parameters:
  data: cifar10 # cifar10 is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 128 # Examples in each step.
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
      cpu: 8
      memoryMB: 32768
    commands:
      - |
        python3 -u - <<'EOF'
        from pathlib import Path
        import keras
        import numpy as np
        import tensorflow as tf
        from keras import layers

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("cifar10", "sample"), f"Unknown data: {data}"
        output = Path(r"""<% $parameters.output %>""")
        output.mkdir(parents=True, exist_ok=True)
        keras.utils.set_random_seed(0)

        if data == "sample":  # One noisy pattern for each class.
            y = np.arange(1280) % 10
            x = np.random.uniform(0, 192, (10, 32, 32, 3))[y] + np.random.uniform(0, 63, (1280, 32, 32, 3))
            (x, y), test = (x[:1024], y[:1024]), (x[1024:], y[1024:])
        else:
            (x, y), test = keras.datasets.cifar10.load_data()
        train = tf.data.Dataset.from_tensor_slices((x.astype("float32"), y)).shuffle(len(x)).batch(batch)

        model = keras.Sequential([
            keras.Input((32, 32, 3)), layers.Rescaling(1 / 255),
            layers.Conv2D(32, 3, activation="relu"), layers.MaxPooling2D(),
            layers.Conv2D(64, 3, activation="relu"), layers.MaxPooling2D(),
            layers.Flatten(), layers.Dense(128, activation="relu"), layers.Dense(10, activation="softmax"),
        ])
        model.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy", metrics=["accuracy"])

        @tf.function(autograph=False)
        def step(images, labels):
            with tf.GradientTape() as tape:
                chances = model(tf.image.random_flip_left_right(images), training=True)
                loss = model.compute_loss(y=labels, y_pred=chances)
            model.optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)

        for epoch in range(1, epochs + 1):
            for images, labels in train.prefetch(tf.data.AUTOTUNE):
                step(images, labels)
            loss, accuracy = model.evaluate(*test, batch_size=batch, verbose=0)
            model.save(output / "cifar10.keras")
            print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")
        EOF
