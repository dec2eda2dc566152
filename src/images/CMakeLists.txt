jobsmith_add_layer(images
    SOURCES
        Catalogue.cpp Catalogue.h
        DockerLogin.cpp DockerLogin.h
        Registries.cpp Registries.h
        RegistryAccess.cpp RegistryAccess.h
        VersionOrder.cpp VersionOrder.h
    PUBLIC jobsmith_job jobsmith_net jobsmith_settings)

set(folder ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(jobsmith_images catalogue PREFIX / BASE ${folder} FILES ${folder}/images.json)
