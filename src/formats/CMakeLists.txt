jobsmith_add_layer(formats
    SOURCES
        Assistant.cpp Assistant.h
        CommandList.cpp CommandList.h
        FieldPath.cpp FieldPath.h
        Format.h
        Import.h
        JobFile.cpp JobFile.h
        KeyLikeText.cpp KeyLikeText.h
        Redaction.cpp Redaction.h
        Registry.cpp Registry.h
        Runtime.h
        Schema.cpp Schema.h
        SchemaCheck.cpp SchemaCheck.h
        openpai/CommandTraps.cpp openpai/CommandTraps.h
        openpai/DeploymentEditing.cpp openpai/DeploymentEditing.h
        openpai/EditSteps.cpp openpai/EditSteps.h
        openpai/Editing.cpp openpai/Editing.h
        openpai/EntryEditing.cpp openpai/EntryEditing.h
        openpai/Extras.cpp openpai/Extras.h
        openpai/FieldReading.cpp openpai/FieldReading.h
        openpai/Fields.cpp openpai/Fields.h
        openpai/OpenPaiFormat.cpp openpai/OpenPaiFormat.h
        openpai/OpenPaiRuntime.cpp openpai/OpenPaiRuntime.h
        openpai/Outline.cpp openpai/Outline.h
        openpai/Placeholders.cpp openpai/Placeholders.h
        openpai/PluginEditing.cpp openpai/PluginEditing.h
        openpai/Plugins.cpp openpai/Plugins.h
        openpai/PrerequisiteEditing.cpp openpai/PrerequisiteEditing.h
        openpai/Protocol.cpp openpai/Protocol.h
        openpai/QuickFixes.cpp openpai/QuickFixes.h
        openpai/Reader.cpp openpai/Reader.h
        openpai/References.cpp openpai/References.h
        openpai/RoleEditing.cpp openpai/RoleEditing.h
        openpai/RoleTraps.cpp openpai/RoleTraps.h
        openpai/ScriptRenderer.cpp openpai/ScriptRenderer.h
        openpai/SecretGuesses.cpp openpai/SecretGuesses.h
        openpai/Secrets.cpp openpai/Secrets.h
        openpai/Storages.cpp openpai/Storages.h
        openpai/TagScope.cpp openpai/TagScope.h
        openpai/Tags.cpp openpai/Tags.h
        openpai/Variables.cpp openpai/Variables.h
        openpai/v1/Comments.cpp openpai/v1/Comments.h
        openpai/v1/Converter.cpp openpai/v1/Converter.h
        openpai/v1/LenientJson.cpp openpai/v1/LenientJson.h
        openpai/v1/OldObject.cpp openpai/v1/OldObject.h
        openpai/v1/RoleConverter.cpp openpai/v1/RoleConverter.h
        openpai/v1/Setup.cpp openpai/v1/Setup.h
    PUBLIC jobsmith_job jobsmith_yaml)
