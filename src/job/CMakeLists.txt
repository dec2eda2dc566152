jobsmith_add_layer(job
    SOURCES
        Diagnostic.cpp Diagnostic.h
        Field.h
        Job.h
    PUBLIC jobsmith_core)
