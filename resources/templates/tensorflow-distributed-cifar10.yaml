protocolVersion: 2
name: tensorflow-distributed-cifar10
type: job
description: Trains one CIFAR-10 network on several workers with TensorFlow's MultiWorkerMirroredStrategy.

parameters:
  data: cifar10 # cifar10 is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 128 # Examples in each step, over all workers.

prerequisites:
  - name: tensorflow
    type: dockerimage
    uri: tensorflow/tensorflow:latest-gpu

taskRoles:
  worker:
    instances: 2
    dockerImage: tensorflow
    resourcePerInstance:
      gpu: 1
      cpu: 4
      memoryMB: 16384
      ports:
        sync: 1
    commands:
      - |
        python3 -u - <<'EOF'
        import json, os, time
        import keras
        import numpy as np
        import tensorflow as tf
        from keras import layers

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("cifar10", "sample"), f"Unknown data: {data}"

        env = os.environ
        workers = [env[f"PAI_HOST_IP_worker_{i}"] + ":" + env[f"PAI_PORT_LIST_worker_{i}_sync"]
                   for i in range(int(env["PAI_TASK_ROLE_TASK_COUNT_worker"]))]
        task = {"type": "worker", "index": int(env["PAI_TASK_INDEX"])}
        env["TF_CONFIG"] = json.dumps({"cluster": {"worker": workers}, "task": task})
        strategy = tf.distribute.MultiWorkerMirroredStrategy()
        keras.utils.set_random_seed(0)  # All workers shuffle alike, and each takes its part of a batch.

        if data == "sample":  # One noisy pattern for each class.
            y = np.arange(1024) % 10
            x = np.random.uniform(0, 192, (10, 32, 32, 3))[y] + np.random.uniform(0, 63, (1024, 32, 32, 3))
        else:
            (x, y), _ = keras.datasets.cifar10.load_data()
        dataset = tf.data.Dataset.from_tensor_slices((x.astype("float32"), y.ravel())).shuffle(len(x))
        train = strategy.experimental_distribute_dataset(dataset.batch(batch, drop_remainder=True))

        with strategy.scope():
            model = keras.Sequential([
                keras.Input((32, 32, 3)), layers.Rescaling(1 / 255),
                layers.Conv2D(32, 3, activation="relu"), layers.MaxPooling2D(),
                layers.Conv2D(64, 3, activation="relu"), layers.MaxPooling2D(),
                layers.Flatten(), layers.Dense(128, activation="relu"), layers.Dense(10, activation="softmax"),
            ])
            optimizer = keras.optimizers.Adam(rate)

        def step(images, labels):
            with tf.GradientTape() as tape:
                chances = model(images, training=True)
                loss = tf.reduce_sum(keras.losses.sparse_categorical_crossentropy(labels, chances)) / batch
            optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
            return tf.stack([loss, tf.reduce_sum(keras.metrics.sparse_categorical_accuracy(labels, chances)) / batch])

        @tf.function(autograph=False)
        def step_everywhere(examples):
            return strategy.reduce("SUM", strategy.run(step, examples), axis=None)

        for epoch in range(1, epochs + 1):
            loss, accuracy = np.mean([step_everywhere(examples) for examples in train], axis=0)
            print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")
        if task["index"] == 0:
            time.sleep(3)  # It coordinates the others, so let them leave first.
        EOF
