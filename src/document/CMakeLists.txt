jobsmith_add_layer(document
    SOURCES
        Draft.cpp Draft.h
        DraftKeeper.cpp DraftKeeper.h
        Encoding.cpp Encoding.h
        JobDocument.cpp JobDocument.h
        TextFile.cpp TextFile.h
        UndoHistory.cpp UndoHistory.h
    PUBLIC jobsmith_formats
    PRIVATE jobsmith_settings)
