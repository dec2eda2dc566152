jobsmith_add_layer(job
    SOURCES
        Capacity.cpp Capacity.h
        Diagnostic.cpp Diagnostic.h
        Field.cpp Field.h
        Fit.cpp Fit.h
        ImageReference.cpp ImageReference.h
        Job.cpp Job.h
        MachineType.cpp MachineType.h
        Names.cpp Names.h
        NamespaceRules.cpp NamespaceRules.h
        NodeFit.cpp NodeFit.h
        Notes.cpp Notes.h
        Placement.cpp Placement.h
        Quantity.cpp Quantity.h
        Resources.cpp Resources.h
        Sku.cpp Sku.h
    PUBLIC jobsmith_core)
