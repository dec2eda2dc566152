jobsmith_add_layer(support
    SOURCES
        Checks.h
        Cli.cpp Cli.h
        Files.cpp Files.h
        RandomYaml.cpp RandomYaml.h
        SampleJobs.cpp SampleJobs.h
    PUBLIC jobsmith_yaml Qt6::Test)
target_compile_definitions(jobsmith_support PRIVATE
    CLI_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jobsmith-cli"
    REFERENCE_DIR="${PROJECT_SOURCE_DIR}/../shared/reference")
