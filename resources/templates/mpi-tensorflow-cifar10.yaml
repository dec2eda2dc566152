protocolVersion: 2
name: mpi-tensorflow-cifar10
type: job
description: Trains one CIFAR-10 network on several TensorFlow workers, which Open MPI starts and whose gradients it averages.

parameters:
  data: cifar10 # cifar10 is downloaded; sample is generated, with no network.
  epochs: 10 # Passes over the training data.
  rate: 0.001 # The learning rate.
  batch: 64 # Examples in each worker's step.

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
    completion:
      minSucceededInstances: 1 # The job ends with mpirun, in task 0.
    commands:
      - if [ "$PAI_TASK_INDEX" != 0 ]; then sleep infinity; fi # Task 0 starts a rank here through SSH.
      - |
        script=$(cat <<'EOF'
        import keras
        import numpy as np
        import tensorflow as tf
        from keras import layers
        from mpi4py import MPI

        epochs, rate, batch = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.batch %>
        data = r"""<% $parameters.data %>"""
        assert data in ("cifar10", "sample"), f"Unknown data: {data}"
        world = MPI.COMM_WORLD
        keras.utils.set_random_seed(0)  # All ranks start with the same weights.

        if data == "sample":  # One noisy pattern for each class.
            y = np.arange(1024) % 10
            x = np.random.uniform(0, 192, (10, 32, 32, 3))[y] + np.random.uniform(0, 63, (1024, 32, 32, 3))
        else:
            (x, y), _ = keras.datasets.cifar10.load_data()
        share = np.arange(len(x) // world.size) * world.size + world.rank  # Equal shares keep the ranks in step.
        train = tf.data.Dataset.from_tensor_slices((x[share].astype("float32"), y[share].ravel()))

        model = keras.Sequential([
            keras.Input((32, 32, 3)), layers.Rescaling(1 / 255),
            layers.Conv2D(32, 3, activation="relu"), layers.MaxPooling2D(),
            layers.Conv2D(64, 3, activation="relu"), layers.MaxPooling2D(),
            layers.Flatten(), layers.Dense(128, activation="relu"), layers.Dense(10, activation="softmax"),
        ])
        optimizer = keras.optimizers.Adam(rate)

        @tf.function(autograph=False)
        def measure(images, labels):
            with tf.GradientTape() as tape:
                chances = model(images, training=True)
                loss = tf.reduce_mean(keras.losses.sparse_categorical_crossentropy(labels, chances))
            accuracy = tf.reduce_mean(keras.metrics.sparse_categorical_accuracy(labels, chances))
            return tape.gradient(loss, model.trainable_weights), (loss, accuracy)

        def average(values):
            values = np.array(values)
            world.Allreduce(MPI.IN_PLACE, values)
            return values / world.size

        for epoch in range(1, epochs + 1):
            history = []
            for images, labels in train.shuffle(len(share)).batch(batch):
                gradients, metrics = measure(images, labels)
                optimizer.apply([tf.constant(average(g)) for g in gradients], model.trainable_weights)
                history.append(metrics)
            loss, accuracy = average(history).mean(axis=0)
            if world.rank == 0:
                print(f"epoch={epoch} loss={loss:.4f} accuracy={accuracy:.3f}")
        EOF
        )
      - |
        ranks=$PAI_TASK_ROLE_TASK_COUNT_worker
        if grep -qs '^Host worker-0' /etc/ssh/ssh_config; then  # The ssh plugin has named the tasks.
          where=(--host "$(seq -s , -f worker-%g 0 $((ranks - 1)))" --mca btl self,tcp --mca btl_tcp_if_exclude lo,docker0)
        else  # With no plugin, as on this computer, all ranks run in this task.
          where=(--oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo)
        fi
        mpirun --allow-run-as-root -np "$ranks" "${where[@]}" --bind-to none --mca pml ob1 -x PATH \
          python3 -u -c "$script"

extras:
  com.microsoft.pai.runtimeplugin:
    - plugin: cmd # Comes first, so that every task has Open MPI when the barrier opens.
      parameters:
        preCommands:
          - command -v mpirun >/dev/null || (apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y openmpi-bin libopenmpi-dev)
          - python3 -c 'import mpi4py' 2>/dev/null || pip install mpi4py
    - plugin: ssh
      parameters:
        jobssh: true
        sshbarrier: true
