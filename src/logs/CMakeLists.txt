jobsmith_add_layer(logs
    SOURCES
        DecodedView.cpp DecodedView.h
        LogCompression.cpp LogCompression.h
        LogFile.cpp LogFile.h
        LogMirror.cpp LogMirror.h
        LogReader.cpp LogReader.h
        LogRows.cpp LogRows.h
        LogSearch.cpp LogSearch.h
        LogShortening.cpp LogShortening.h
        LogWriter.cpp LogWriter.h
        SecretMasker.cpp SecretMasker.h
        SeekableZstd.cpp SeekableZstd.h
        StoredLog.cpp StoredLog.h
        TerminalText.cpp TerminalText.h
    PUBLIC jobsmith_core
    PRIVATE jobsmith_settings PkgConfig::zstd)
