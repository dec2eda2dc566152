add_executable(jobsmith-cli CliMain.cpp)
target_link_libraries(jobsmith-cli PRIVATE jobsmith_cli jobsmith_options Qt6::Core)
target_compile_definitions(jobsmith-cli PRIVATE JOBSMITH_VERSION="${PROJECT_VERSION}")
