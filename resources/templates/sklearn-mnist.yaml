protocolVersion: 2
name: sklearn-mnist
type: job
description: Trains a small neural network on MNIST's handwritten digits with scikit-learn, on CPUs.

parameters:
  data: mnist # mnist is downloaded; sample is scikit-learn's own 8x8 digits.
  epochs: 10 # Passes over the training data.
  rate: 0.002 # The learning rate.
  hidden: 128 # Units in the hidden layer.

prerequisites:
  - name: python
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  train:
    instances: 1
    dockerImage: python
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
    commands:
      - python3 -c 'import sklearn' 2>/dev/null || pip install scikit-learn
      - |
        python3 -u - <<'EOF'
        from sklearn.datasets import fetch_openml, load_digits
        from sklearn.metrics import log_loss
        from sklearn.model_selection import train_test_split
        from sklearn.neural_network import MLPClassifier

        epochs, rate, hidden = <% $parameters.epochs %>, <% $parameters.rate %>, <% $parameters.hidden %>
        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"

        if data == "sample":
            x, y = load_digits(return_X_y=True)
        else:
            x, y = fetch_openml("mnist_784", version=1, return_X_y=True, as_frame=False, parser="liac-arff")
        x_train, x_test, y_train, y_test = train_test_split(
            x / x.max(), y.astype(int), test_size=0.2, random_state=0)

        model = MLPClassifier((hidden,), learning_rate_init=rate, batch_size=32, random_state=0)
        for epoch in range(1, epochs + 1):
            model.partial_fit(x_train, y_train, classes=range(10))
            loss = log_loss(y_test, model.predict_proba(x_test))
            print(f"epoch={epoch} loss={loss:.4f} accuracy={model.score(x_test, y_test):.3f}")
        EOF
