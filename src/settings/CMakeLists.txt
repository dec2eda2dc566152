jobsmith_add_layer(settings
    SOURCES
        Folders.cpp Folders.h
        Preferences.cpp Preferences.h
    PUBLIC jobsmith_core)
