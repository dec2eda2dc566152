jobsmith_add_layer(targets
    SOURCES
        Account.h
        ArrivalCheck.cpp ArrivalCheck.h
        Cloning.cpp Cloning.h
        Cluster.cpp Cluster.h
        ClusterKinds.cpp ClusterKinds.h
        ClusterSending.cpp
        Forecast.cpp Forecast.h
        Interaction.cpp Interaction.h
        KeptSecrets.cpp KeptSecrets.h
        ListPoller.cpp ListPoller.h
        LogFetchQueue.cpp LogFetchQueue.h
        Masking.h
        OutputDownload.cpp OutputDownload.h
        Overrides.cpp Overrides.h
        RunMonitor.cpp RunMonitor.h
        RunWatcher.cpp RunWatcher.h
        SendMarker.cpp SendMarker.h
        Submission.cpp Submission.h
        Target.cpp Target.h
        TaskAccess.cpp TaskAccess.h
        TokenAccount.cpp TokenAccount.h
        Workspace.cpp Workspace.h
        kubernetes/Api.cpp kubernetes/Api.h
        kubernetes/CapacityReader.cpp kubernetes/CapacityReader.h
        kubernetes/Delivery.cpp kubernetes/Delivery.h
        kubernetes/Ending.cpp kubernetes/Ending.h
        kubernetes/ExportedJob.cpp kubernetes/ExportedJob.h
        kubernetes/JobId.cpp kubernetes/JobId.h
        kubernetes/JobRecords.cpp kubernetes/JobRecords.h
        kubernetes/JobState.cpp kubernetes/JobState.h
        kubernetes/JobWatch.cpp kubernetes/JobWatch.h
        kubernetes/KubeAccount.cpp kubernetes/KubeAccount.h
        kubernetes/Kubeconfig.cpp kubernetes/Kubeconfig.h
        kubernetes/KubernetesTarget.cpp kubernetes/KubernetesTarget.h
        kubernetes/LogCopier.cpp kubernetes/LogCopier.h
        kubernetes/LogCursor.cpp kubernetes/LogCursor.h
        kubernetes/LoginProgram.cpp kubernetes/LoginProgram.h
        kubernetes/ObjectWatch.cpp kubernetes/ObjectWatch.h
        kubernetes/Payload.cpp kubernetes/Payload.h
        kubernetes/Planning.cpp kubernetes/Planning.h
        kubernetes/Pods.cpp kubernetes/Pods.h
        kubernetes/ProfileSettings.cpp kubernetes/ProfileSettings.h
        kubernetes/Waiting.cpp kubernetes/Waiting.h
        local/Attempt.cpp local/Attempt.h
        local/Container.cpp local/Container.h
        local/CoreQueue.cpp local/CoreQueue.h
        local/Daemon.cpp local/Daemon.h
        local/DockerNetwork.cpp local/DockerNetwork.h
        local/FreePorts.cpp local/FreePorts.h
        local/GpuHold.cpp local/GpuHold.h
        local/Hardware.cpp local/Hardware.h
        local/InputCache.cpp local/InputCache.h
        local/InputStager.cpp local/InputStager.h
        local/Isolation.cpp local/Isolation.h
        local/LocalOutputs.cpp local/LocalOutputs.h
        local/LocalPlan.cpp local/LocalPlan.h
        local/LocalTarget.cpp local/LocalTarget.h
        local/MemoryGroup.cpp local/MemoryGroup.h
        local/Mounts.cpp local/Mounts.h
        local/NamespaceNetwork.cpp local/NamespaceNetwork.h
        local/PortForward.cpp local/PortForward.h
        local/Retries.cpp local/Retries.h
        local/RunNetwork.cpp local/RunNetwork.h
        local/Sandbox.cpp local/Sandbox.h
        local/Setup.cpp local/Setup.h
        local/SetupProbe.cpp local/SetupProbe.h
        local/Supervisor.cpp local/Supervisor.h
        local/SupervisorLock.cpp local/SupervisorLock.h
        local/TaskDefinition.cpp local/TaskDefinition.h
        local/TaskProcess.cpp local/TaskProcess.h
        openpai/Api.cpp openpai/Api.h
        openpai/CapacityReader.cpp openpai/CapacityReader.h
        openpai/Connection.cpp openpai/Connection.h
        openpai/Delivery.cpp openpai/Delivery.h
        openpai/HistoryReader.cpp openpai/HistoryReader.h
        openpai/JobNames.cpp openpai/JobNames.h
        openpai/JobReader.cpp openpai/JobReader.h
        openpai/LogFetcher.cpp openpai/LogFetcher.h
        openpai/Offers.cpp openpai/Offers.h
        openpai/OpenPaiAccount.cpp openpai/OpenPaiAccount.h
        openpai/OpenPaiTarget.cpp openpai/OpenPaiTarget.h
        openpai/Payload.cpp openpai/Payload.h
        openpai/Refusals.cpp openpai/Refusals.h
        openpai/Replies.cpp openpai/Replies.h
        valohai/Api.cpp valohai/Api.h
        valohai/Commits.cpp valohai/Commits.h
        valohai/Events.cpp valohai/Events.h
        valohai/Executions.cpp valohai/Executions.h
        valohai/Planning.cpp valohai/Planning.h
        valohai/StartRequest.cpp valohai/StartRequest.h
        valohai/Upload.cpp valohai/Upload.h
        valohai/ValohaiAccount.cpp valohai/ValohaiAccount.h
        valohai/ValohaiTarget.cpp valohai/ValohaiTarget.h
    PUBLIC jobsmith_code jobsmith_images jobsmith_runs jobsmith_templates
    PRIVATE jobsmith_document Qt6::Network)

qt_add_resources(jobsmith_targets launcher PREFIX /local BASE local
    FILES local/launcher.sh local/network.sh local/posix-launcher.sh)
