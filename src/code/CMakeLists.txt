jobsmith_add_layer(code
    SOURCES
        Archive.cpp Archive.h
        CodeFolder.cpp CodeFolder.h
        Diff.cpp Diff.h
        IgnoreRules.cpp IgnoreRules.h
        LibGit.h
        Repository.cpp Repository.h
    PUBLIC jobsmith_core
    PRIVATE PkgConfig::libarchive PkgConfig::libgit2)
