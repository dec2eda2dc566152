# jobsmith_add_layer(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...] [PRECOMPILED target])
#
# Makes the static library jobsmith_NAME from the current folder. Its headers are included through
# the folder's name, as in "yaml/Tree.h".
function(jobsmith_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;PUBLIC;PRIVATE")
    add_library(jobsmith_${name} STATIC ${arg_SOURCES})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH include_root)
    target_include_directories(jobsmith_${name} PUBLIC ${include_root})
    target_link_libraries(jobsmith_${name} PUBLIC ${arg_PUBLIC} PRIVATE jobsmith_options ${arg_PRIVATE})
    if(NOT arg_PRECOMPILED)
        set(arg_PRECOMPILED precompiled_core)
    endif()
    target_precompile_headers(jobsmith_${name} REUSE_FROM ${arg_PRECOMPILED})
endfunction()
