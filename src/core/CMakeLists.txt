jobsmith_add_layer(core
    SOURCES
        Lines.cpp Lines.h
        Result.h
        Spelling.cpp Spelling.h
        Splice.cpp Splice.h
        Text.h
        Tr.h
    PUBLIC Qt6::Core tl::expected)
