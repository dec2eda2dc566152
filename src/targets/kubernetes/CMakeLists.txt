jobsmith_add_layer(target_kubernetes
    SOURCES
        Api.cpp Api.h
        CapacityReader.cpp CapacityReader.h
        Claims.cpp Claims.h
        CodeMap.cpp CodeMap.h
        Delivery.cpp Delivery.h
        Ending.cpp Ending.h
        ExportedJob.cpp ExportedJob.h
        HelperPod.cpp HelperPod.h
        JobGroup.cpp JobGroup.h
        JobId.cpp JobId.h
        JobRecords.cpp JobRecords.h
        JobState.cpp JobState.h
        JobWatch.cpp JobWatch.h
        JsonEdits.h
        KubeAccount.cpp KubeAccount.h
        Kubeconfig.cpp Kubeconfig.h
        KubernetesSending.cpp
        KubernetesStorage.cpp
        KubernetesTarget.cpp KubernetesTarget.h
        Kueue.cpp Kueue.h
        LogCopier.cpp LogCopier.h
        LogCursor.cpp LogCursor.h
        LoginProgram.cpp LoginProgram.h
        ObjectWatch.cpp ObjectWatch.h
        OidcLogin.cpp OidcLogin.h
        Payload.cpp Payload.h
        Planning.cpp Planning.h
        PodAccess.cpp PodAccess.h
        PodStream.cpp PodStream.h
        Pods.cpp Pods.h
        ProfileSettings.cpp ProfileSettings.h
        ProjectPods.cpp ProjectPods.h
        Rights.cpp Rights.h
        Roles.cpp Roles.h
        ServedKinds.cpp ServedKinds.h
        StorageDetails.cpp StorageDetails.h
        StoragePlanning.cpp StoragePlanning.h
        Surroundings.cpp Surroundings.h
        TrainerPod.cpp TrainerPod.h
        Waiting.cpp Waiting.h
    PUBLIC jobsmith_targets
    PRIVATE jobsmith_document Qt6::WebSockets)
