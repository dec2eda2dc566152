jobsmith_add_layer(net
    SOURCES
        Address.cpp Address.h
        Backoff.h
        BrowserCallback.cpp BrowserCallback.h
        Certificates.cpp Certificates.h
        Http.cpp Http.h
    PUBLIC jobsmith_core
    PRIVATE Qt6::Network)
