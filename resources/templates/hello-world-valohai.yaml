- step:
    name: hello-world
    image: python:3.13-slim
    command:
      - echo "Hello from $VH_JOB_ID"
      - echo '{"epoch":1,"loss":0.5}'
      - date > "$VH_OUTPUTS_DIR/hello.txt"
