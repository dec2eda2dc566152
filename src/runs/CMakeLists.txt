jobsmith_add_layer(runs
    SOURCES
        Database.cpp Database.h
        LogReader.cpp LogReader.h
        LogWriter.cpp LogWriter.h
        Run.cpp Run.h
        RunStore.cpp RunStore.h
        RunTracker.cpp RunTracker.h
        SecretMasker.cpp SecretMasker.h
    PUBLIC jobsmith_core
    PRIVATE jobsmith_settings Qt6::Sql)
