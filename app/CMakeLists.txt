add_compile_definitions(JOBSMITH_VERSION="${PROJECT_VERSION}")

add_executable(jobsmith-cli CliMain.cpp)
target_link_libraries(jobsmith-cli PRIVATE jobsmith_cli jobsmith_options Qt6::Core)

add_executable(jobsmith WindowMain.cpp)
target_link_libraries(jobsmith PRIVATE jobsmith_ui jobsmith_options)
add_dependencies(jobsmith jobsmith-cli) # It supervises the window's runs.
