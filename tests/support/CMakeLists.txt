jobsmith_add_layer(support
    SOURCES
        Checks.h
        Files.cpp Files.h
        RandomYaml.cpp RandomYaml.h
    PUBLIC jobsmith_yaml Qt6::Test)
target_compile_definitions(jobsmith_support PRIVATE
    REFERENCE_DIR="${PROJECT_SOURCE_DIR}/../shared/reference")
