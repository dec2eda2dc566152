find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(support)

# jobsmith_add_test(FOLDER/SUBJECT LIBRARY...) builds and registers FOLDER/tst_SUBJECT.cpp.
function(jobsmith_add_test name)
    cmake_path(GET name PARENT_PATH folder)
    cmake_path(GET name FILENAME subject)
    set(target tst_${subject})
    add_executable(${target} ${folder}/${target}.cpp)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE jobsmith_options jobsmith_support ${ARGN})
    # Optimising test bodies costs far more time than it saves.
    target_compile_options(${target} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

jobsmith_add_test(core/Text jobsmith_core)
jobsmith_add_test(yaml/Tree jobsmith_yaml)
jobsmith_add_test(yaml/Splicer jobsmith_yaml)
jobsmith_add_test(yaml/RandomEdits jobsmith_yaml)
