protocolVersion: 2
name: hello-world-cifar10
type: job
description: OpenPAI's quick start. Trains on CIFAR-10 for 1,000 steps; needs a GPU and the internet.

prerequisites:
  - name: tensorflow
    type: dockerimage
    # TensorFlow 1.15.0 + Python 3.6 with GPU, CUDA 10.0
    uri: openpai/standard:python_3.6-tensorflow_1.15.0-gpu

taskRoles:
  train:
    instances: 1
    dockerImage: tensorflow
    resourcePerInstance:
      gpu: 1
      cpu: 1
      memoryMB: 6500
    commands:
      - git clone https://github.com/tensorflow/models
      - cd models
      - git reset --hard 62bf6fc0bb2b41a4fb851909c132647a7e0774b0
      - cd research/slim
      - python download_and_convert_data.py --dataset_name=cifar10 --dataset_dir=/tmp/data
      - python train_image_classifier.py --dataset_name=cifar10 --dataset_dir=/tmp/data --max_number_of_steps=1000
