cmake_minimum_required(VERSION 3.25)
project(Jobsmith VERSION 0.1.0 LANGUAGES CXX)

option(JOBSMITH_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(JOBSMITH_BUILD_TESTS "Build the tests and benchmarks" ON)
option(JOBSMITH_FUZZ "Link the fuzzer, which needs Clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Layers.cmake)

add_subdirectory(src)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(JOBSMITH_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
