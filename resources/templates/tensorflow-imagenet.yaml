protocolVersion: 2
name: tensorflow-imagenet
type: job
description: Trains ResNet-50 on all the GPUs of one task, from a copy of ImageNet on a storage.

parameters:
  data: /mnt/imagenet # Holds train/CLASS and val/CLASS folders; sample is generated.
  epochs: 90 # Passes over the training data.
  rate: 0.1 # The highest learning rate, reached after a warm-up.
  batch: 256 # Examples in each step, over all GPUs.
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
      gpu: 4
      cpu: 16
      memoryMB: 65536
    commands:
      - |
        python3 -u - <<'EOF'
        from pathlib import Path
        import keras
        import tensorflow as tf
        from keras import layers

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        output = Path(r"""<% $parameters.output %>""")
        output.mkdir(parents=True, exist_ok=True)
        keras.utils.set_random_seed(0)

        if data == "sample":  # A few small images of noise.
            size, classes = 32, 4
            images = tf.random.uniform((16, size, size, 3), maxval=255)
            train = test = tf.data.Dataset.from_tensor_slices((images, tf.range(16) % classes)).batch(batch)
        else:
            size = 224
            train, test = (
                keras.utils.image_dataset_from_directory(
                    Path(data, part), batch_size=batch, image_size=(size, size), crop_to_aspect_ratio=True)
                for part in ("train", "val"))
            classes = len(train.class_names)

        with tf.distribute.MirroredStrategy().scope():
            model = keras.Sequential([
                keras.Input((size, size, 3)), layers.RandomFlip("horizontal"), layers.Rescaling(1 / 127.5, -1),
                keras.applications.ResNet50(weights=None, input_shape=(size, size, 3), classes=classes),
            ])
            steps = epochs * len(train)
            schedule = keras.optimizers.schedules.CosineDecay(
                0.0, steps, warmup_target=rate, warmup_steps=1 + steps // 20)
            optimizer = keras.optimizers.SGD(schedule, momentum=0.9, weight_decay=1e-3)
            model.compile(optimizer, "sparse_categorical_crossentropy", metrics=["accuracy"])

        def report(epoch, logs):
            print(f"epoch={epoch + 1}", *(f"{name}={value:.4f}" for name, value in logs.items()))

        model.fit(train, epochs=epochs, validation_data=test, shuffle=False, verbose=0, callbacks=[
            keras.callbacks.LambdaCallback(on_epoch_end=report),
            keras.callbacks.ModelCheckpoint(output / "resnet50.keras"),
        ])
        EOF

extras:
  storages:
    - name: imagenet # Your storage's name.
      mountPath: /mnt/imagenet
