add_compile_definitions(JOBSMITH_VERSION="${PROJECT_VERSION}")

add_executable(jobsmith-cli CliMain.cpp)
target_link_libraries(jobsmith-cli PRIVATE jobsmith_cli jobsmith_options Qt6::Core)

add_executable(jobsmith WindowMain.cpp)
target_link_libraries(jobsmith PRIVATE jobsmith_ui jobsmith_options)
# The loader looks for each symbol in one library after another, and most are in these.
target_link_options(jobsmith PRIVATE $<TARGET_FILE:Qt6::Widgets> $<TARGET_FILE:Qt6::Core> $<TARGET_FILE:Qt6::Gui>)
add_dependencies(jobsmith jobsmith-cli) # It supervises the window's runs.
