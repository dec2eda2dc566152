jobsmith_add_layer(core
    SOURCES
        AtomicFile.cpp AtomicFile.h
        Lines.cpp Lines.h
        Result.h
        Spelling.cpp Spelling.h
        Splice.cpp Splice.h
        Steps.h
        Text.h
        Time.h
        Tr.h
    PUBLIC Qt6::Core tl::expected)
