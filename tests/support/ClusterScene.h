#pragma once

#include "support/FakePai.h"
#include "support/TestWindow.h"

#include <QAbstractItemView>

namespace jobsmith::test {

/// The window with `pai` as a target that alice is signed in to.
struct ClusterScene
{
    explicit ClusterScene(FakePai::Scheduler scheduler = FakePai::Scheduler::Hived)
        : pai(scheduler)
        , ui((pai.addTo(cli), cli))
    {
    }

    void openOnCluster(const QByteArray &text)
    {
        ui.open(text);
        ui.choose("Target", "pai");
    }
    QByteArray text()
    {
        ui.click("YAML Config");
        const QByteArray shown = ui.textOf("YAML text").toUtf8();
        ui.click("Form");
        return shown;
    }
    QAbstractItemModel &runs() { return *ui.get<QAbstractItemView>("Runs").model(); }

    FakePai pai;
    Cli cli;
    TestWindow ui;
};

} // namespace jobsmith::test
