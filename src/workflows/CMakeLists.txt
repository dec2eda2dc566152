jobsmith_add_layer(workflows
    SOURCES
        SubmitFlow.cpp SubmitFlow.h
    PUBLIC jobsmith_targets)
