jobsmith_add_layer(cli
    SOURCES
        Command.h
        CommandLineParser.cpp CommandLineParser.h
        GivenValues.cpp GivenValues.h
        Input.cpp Input.h
        InterruptGuard.cpp InterruptGuard.h
        Json.cpp Json.h
        Main.cpp Main.h
        MetricJson.cpp MetricJson.h
        RunFollower.cpp RunFollower.h
        RunLogs.cpp RunLogs.h
        Sending.cpp Sending.h
        Session.cpp Session.h
        SignIn.cpp SignIn.h
        StreamConsole.cpp StreamConsole.h
        SweepSubmission.cpp SweepSubmission.h
        Table.cpp Table.h
        Terminal.cpp Terminal.h
        TerminalInteraction.cpp TerminalInteraction.h
        commands/Clone.cpp
        commands/Commands.cpp commands/Commands.h
        commands/Compare.cpp
        commands/Complete.cpp
        commands/Convert.cpp
        commands/Delete.cpp
        commands/Diagnose.cpp
        commands/Disk.cpp
        commands/Environments.cpp
        commands/Exec.cpp
        commands/Forward.cpp
        commands/Image.cpp
        commands/List.cpp
        commands/Logs.cpp
        commands/Manual.cpp
        commands/Metrics.cpp
        commands/New.cpp
        commands/Note.cpp
        commands/Notify.cpp
        commands/Outputs.cpp
        commands/Rerun.cpp
        commands/Secret.cpp
        commands/Set.cpp
        commands/Show.cpp
        commands/Sku.cpp
        commands/Status.cpp
        commands/Stop.cpp
        commands/Submit.cpp
        commands/Supervise.cpp
        commands/Sweep.cpp
        commands/Target.cpp
        commands/Template.cpp
        commands/Usage.cpp
        commands/Validate.cpp
        commands/Wait.cpp
        commands/Watcher.cpp
        commands/Where.cpp
    PRIVATE jobsmith_analysis jobsmith_document jobsmith_sweeps jobsmith_watching jobsmith_workflows
        CLI11::CLI11 nlohmann_json::nlohmann_json)
