jobsmith_add_layer(templates
    SOURCES Templates.cpp Templates.h
    PUBLIC jobsmith_core)

set(folder ${PROJECT_SOURCE_DIR}/resources/templates)
qt_add_resources(jobsmith_templates templates PREFIX /templates BASE ${folder} FILES
    ${folder}/distributed.yaml
    ${folder}/hello-world-cifar10.yaml
    ${folder}/hello-world.yaml
    ${folder}/single.yaml)
