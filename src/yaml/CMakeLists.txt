jobsmith_add_layer(yaml
    SOURCES
        BlockStyle.cpp BlockStyle.h
        CollectionSplicer.cpp CollectionSplicer.h
        Comments.cpp Comments.h
        Dialect.cpp Dialect.h
        Edit.cpp Edit.h
        Layout.cpp Layout.h
        LineShape.cpp LineShape.h
        Node.cpp Node.h
        Source.cpp Source.h
        Splicer.cpp Splicer.h
        Surroundings.cpp Surroundings.h
        SyntaxError.cpp SyntaxError.h
        Tree.cpp Tree.h
        TreeBuilder.cpp TreeBuilder.h
        Value.cpp Value.h
        ValueSplicer.cpp ValueSplicer.h
        Writer.cpp Writer.h
    PUBLIC jobsmith_core
    PRIVATE PkgConfig::libyaml yaml-cpp)
