jobsmith_add_layer(core
    SOURCES
        AtomicFile.cpp AtomicFile.h
        Background.cpp Background.h
        ByteSize.h
        Comments.cpp Comments.h
        FileLock.cpp FileLock.h
        FileNames.h
        Lines.cpp Lines.h
        Operation.cpp Operation.h
        Parallel.h
        Program.cpp Program.h
        Result.h
        Search.h
        Shell.cpp Shell.h
        Spelling.cpp Spelling.h
        Splice.cpp Splice.h
        Steps.cpp Steps.h
        Text.h
        Time.h
        Tr.h
        Waiters.h
    PUBLIC Qt6::Core tl::expected)
