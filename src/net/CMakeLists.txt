jobsmith_add_layer(net
    SOURCES
        Address.cpp Address.h
        Backoff.h
        BrowserCallback.cpp BrowserCallback.h
        Certificates.cpp Certificates.h
        Download.cpp Download.h
        Http.cpp Http.h
        ProxyVariables.cpp ProxyVariables.h
        Route.cpp Route.h
        TlsRelay.cpp TlsRelay.h
    PUBLIC jobsmith_core
    PRIVATE jobsmith_code Qt6::Network)
