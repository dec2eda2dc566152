jobsmith_add_layer(runs
    SOURCES
        Database.cpp Database.h
        LogMirror.cpp LogMirror.h
        LogReader.cpp LogReader.h
        LogWriter.cpp LogWriter.h
        Run.cpp Run.h
        RunColumns.cpp RunColumns.h
        RunQuery.cpp RunQuery.h
        RunStore.cpp RunStore.h
        RunTracker.cpp RunTracker.h
        SecretMasker.cpp SecretMasker.h
    PUBLIC jobsmith_core
    PRIVATE jobsmith_settings Qt6::Sql)
