jobsmith_add_layer(fuzz
    SOURCES Main.cpp Subjects.cpp Subjects.h
    PUBLIC Qt6::Core
    PRIVATE jobsmith_analysis jobsmith_code jobsmith_document jobsmith_sweeps)

if(JOBSMITH_FUZZ)
    add_executable(jobsmith-fuzz $<TARGET_OBJECTS:jobsmith_fuzz>)
    target_link_libraries(jobsmith-fuzz PRIVATE jobsmith_analysis jobsmith_code jobsmith_document jobsmith_sweeps)
    target_link_options(jobsmith-fuzz PRIVATE -fsanitize=fuzzer)
endif()
