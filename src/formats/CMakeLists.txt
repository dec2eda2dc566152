jobsmith_add_layer(formats
    SOURCES
        CommandList.cpp CommandList.h
        FieldPath.cpp FieldPath.h
        Format.h
        JobFile.cpp JobFile.h
        Redaction.cpp Redaction.h
        Registry.cpp Registry.h
        Runtime.h
        Schema.cpp Schema.h
        openpai/CommandTraps.cpp openpai/CommandTraps.h
        openpai/Editing.cpp openpai/Editing.h
        openpai/Fields.cpp openpai/Fields.h
        openpai/OpenPaiFormat.cpp openpai/OpenPaiFormat.h
        openpai/OpenPaiRuntime.cpp openpai/OpenPaiRuntime.h
        openpai/Outline.cpp openpai/Outline.h
        openpai/Plugins.cpp openpai/Plugins.h
        openpai/Protocol.cpp openpai/Protocol.h
        openpai/Reader.cpp openpai/Reader.h
        openpai/References.cpp openpai/References.h
        openpai/RoleEditing.cpp openpai/RoleEditing.h
        openpai/RoleTraps.cpp openpai/RoleTraps.h
        openpai/ScriptRenderer.cpp openpai/ScriptRenderer.h
        openpai/SecretGuesses.cpp openpai/SecretGuesses.h
        openpai/Secrets.cpp openpai/Secrets.h
        openpai/TagScope.cpp openpai/TagScope.h
        openpai/Tags.cpp openpai/Tags.h
    PUBLIC jobsmith_job jobsmith_yaml)
