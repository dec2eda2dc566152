jobsmith_add_layer(targets
    SOURCES
        Target.cpp Target.h
        Workspace.cpp Workspace.h
        local/Attempt.cpp local/Attempt.h
        local/Container.cpp local/Container.h
        local/Daemon.cpp local/Daemon.h
        local/FreePorts.cpp local/FreePorts.h
        local/Isolation.cpp local/Isolation.h
        local/IsolationProbe.cpp local/IsolationProbe.h
        local/LocalPlan.cpp local/LocalPlan.h
        local/LocalTarget.cpp local/LocalTarget.h
        local/Retries.cpp local/Retries.h
        local/Sandbox.cpp local/Sandbox.h
        local/Supervisor.cpp local/Supervisor.h
        local/SupervisorLock.cpp local/SupervisorLock.h
        local/TaskProcess.cpp local/TaskProcess.h
    PUBLIC jobsmith_formats jobsmith_runs jobsmith_settings
    PRIVATE jobsmith_templates)

qt_add_resources(jobsmith_targets launcher PREFIX /local BASE local FILES local/launcher.sh)
