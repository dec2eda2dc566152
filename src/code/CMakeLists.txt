jobsmith_add_layer(code
    SOURCES
        Archive.cpp Archive.h
        CodeFolder.cpp CodeFolder.h
        Credentials.cpp Credentials.h
        Diff.cpp Diff.h
        IgnoreRules.cpp IgnoreRules.h
        LibArchive.h
        LibGit.h
        OnDemand.cpp OnDemand.h
        OpenSsl.cpp OpenSsl.h
        Repository.cpp Repository.h
        Sha256.cpp Sha256.h
        Snapshot.cpp Snapshot.h
        SnapshotDiff.cpp SnapshotDiff.h
        SnapshotStore.cpp SnapshotStore.h
    PUBLIC jobsmith_core
    PRIVATE jobsmith_settings jobsmith_on_demand)
