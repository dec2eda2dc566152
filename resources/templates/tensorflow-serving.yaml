protocolVersion: 2
name: tensorflow-serving
type: job
description: Trains an MNIST model, exports it as a SavedModel and serves it over HTTP, with no sign-in. A small Python server takes TensorFlow Serving's predict requests.

parameters:
  data: mnist # mnist is downloaded; sample is generated, with no network.
  epochs: 3 # Passes over the training data.
  rate: 0.001 # The learning rate.
  minutes: 60 # How long the server stays open.

prerequisites:
  - name: tensorflow
    type: dockerimage
    uri: tensorflow/tensorflow:2.21.0

taskRoles:
  serve:
    instances: 1
    dockerImage: tensorflow
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
      ports:
        rest: 1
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
      - |
        python3 -u - <<'EOF'
        import json, os, threading
        from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
        import tensorflow as tf

        model = tf.saved_model.load("models/mnist/1")
        route = "/v1/models/mnist:predict"

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                if self.path != route:
                    return self.reply(404, error=f"Send requests to {route}")
                try:
                    request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                    images = tf.ensure_shape(tf.constant(request["instances"], tf.float32), (None, 28, 28))
                except (KeyError, TypeError, ValueError, tf.errors.InvalidArgumentError):
                    return self.reply(400, error="instances must list 28x28 images with values from 0 to 255")
                self.reply(200, predictions=model.serve(images).numpy().tolist())

            def reply(self, status, **body):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        host, port = os.environ["PAI_CURRENT_CONTAINER_IP"], int(os.environ["PAI_CONTAINER_HOST_rest_PORT_LIST"])
        with ThreadingHTTPServer((host, port), Handler) as server:
            print(f'POST {{"instances": [IMAGE, ...]}} to http://{host}:{port}{route}')
            threading.Timer(60 * <% $parameters.minutes %>, server.shutdown).start()
            server.serve_forever()
        EOF
