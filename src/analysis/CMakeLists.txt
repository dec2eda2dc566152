jobsmith_add_layer(analysis
    SOURCES
        Comparison.cpp Comparison.h
        Diagnosis.cpp Diagnosis.h
        ErrorScan.cpp ErrorScan.h
        EventFiles.cpp EventFiles.h
        EventRecords.cpp EventRecords.h
        FailureRules.cpp FailureRules.h
        MetricCsv.cpp MetricCsv.h
        MetricFeed.cpp MetricFeed.h
        MetricLine.cpp MetricLine.h
        MetricNames.cpp MetricNames.h
        MetricReader.cpp MetricReader.h
        MetricTable.cpp MetricTable.h
        ParsedLines.cpp ParsedLines.h
        Remedy.cpp Remedy.h
        RunHealth.cpp RunHealth.h
        RunValues.cpp RunValues.h
        Series.cpp Series.h
    PUBLIC jobsmith_workflows)

set(folder ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(jobsmith_analysis failures PREFIX / BASE ${folder} FILES ${folder}/failures.json)
