protocolVersion: 2
name: jupyter-mnist
type: job
description: Opens a Jupyter server, guarded by a token, with a notebook that learns MNIST's digits. The log gives its address.

parameters:
  data: mnist # mnist is downloaded; sample is scikit-learn's own 8x8 digits.
  minutes: 120 # How long the server stays open.

secrets:
  # Set this on a shared cluster. If it is empty, a random token goes to the log, which all users can read.
  token: ""

prerequisites:
  - name: jupyter
    type: dockerimage
    uri: quay.io/jupyter/scipy-notebook:2026-07-28

taskRoles:
  notebook:
    instances: 1
    dockerImage: jupyter
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
      ports:
        jupyter: 1
    commands:
      - |
        python3 -u - <<'EOF'
        from pathlib import Path
        import nbformat
        from nbformat.v4 import new_code_cell, new_notebook

        data = r"""<% $parameters.data %>"""
        assert data in ("mnist", "sample"), f"Unknown data: {data}"
        load = {
            "sample": "datasets.load_digits(return_X_y=True)",
            "mnist": 'datasets.fetch_openml("mnist_784", version=1, return_X_y=True, as_frame=False, parser="liac-arff")',
        }[data]

        cells = f"""
        from sklearn import datasets, metrics, model_selection, neural_network

        x, y = {load}
        x_train, x_test, y_train, y_test = model_selection.train_test_split(x / x.max(), y.astype(int))
        ---
        model = neural_network.MLPClassifier(batch_size=32)
        for epoch in range(1, 6):
            model.partial_fit(x_train, y_train, classes=range(10))
            print(f"epoch={{epoch}} loss={{model.loss_:.4f}} accuracy={{model.score(x_test, y_test):.3f}}")
        ---
        metrics.ConfusionMatrixDisplay.from_estimator(model, x_test, y_test);
        """.split("---")

        if not Path("mnist.ipynb").exists():  # Keep the edits of an earlier run.
            kernel = {"name": "python3", "display_name": "Python 3"}
            notebook = new_notebook(cells=[new_code_cell(cell.strip()) for cell in cells])
            notebook.metadata.kernelspec = kernel
            nbformat.write(notebook, "mnist.ipynb")
        EOF
      - |
        export JUPYTER_TOKEN='<% $secrets.token %>'
        address="http://$PAI_CURRENT_CONTAINER_IP:$PAI_CONTAINER_HOST_jupyter_PORT_LIST/notebooks/mnist.ipynb"
        if [ -z "$JUPYTER_TOKEN" ]; then
          JUPYTER_TOKEN=$(python3 -c 'import secrets; print(secrets.token_hex(24))')
          address+="?token=$JUPYTER_TOKEN"
        fi
        echo "Open $address"
      - |
        timeout --foreground <% $parameters.minutes %>m python3 -m notebook --no-browser --allow-root \
          --ip "$PAI_CURRENT_CONTAINER_IP" --port "$PAI_CONTAINER_HOST_jupyter_PORT_LIST" --port-retries 0 \
          || [ $? = 124 ]  # The time is up.
