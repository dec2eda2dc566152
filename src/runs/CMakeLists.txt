jobsmith_add_layer(runs
    SOURCES
        Attempts.cpp Attempts.h
        Database.cpp Database.h
        DiskUse.cpp DiskUse.h
        EventStore.cpp EventStore.h
        HistorySchema.cpp HistorySchema.h
        News.cpp News.h
        Run.cpp Run.h
        RunColumns.cpp RunColumns.h
        RunMirroring.cpp
        RunQuery.cpp RunQuery.h
        RunSource.cpp RunSource.h
        RunStore.cpp RunStore.h
        RunTracker.cpp RunTracker.h
        Sweep.cpp Sweep.h
        SweepStore.cpp SweepStore.h
        Usage.cpp Usage.h
    PUBLIC jobsmith_logs
    PRIVATE jobsmith_code jobsmith_settings Qt6::Sql)
