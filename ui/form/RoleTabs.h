#pragma once

#include "formats/JobFile.h"
#include "ui/controls/SnugTabBar.h"

namespace jobsmith {

/// A tab for each role of a job, marked where the role has a problem.
class RoleTabs : public SnugTabBar
{
    Q_OBJECT

public:
    RoleTabs();

    /// Stays with the current role if that has only moved. Emits nothing.
    void showRoles(const JobFile &file, qsizetype jobIndex);

private:
    struct Tab
    {
        QString name;
        std::optional<Severity> worst = {};

        bool operator==(const Tab &) const = default;
    };

    static QList<Tab> tabsFor(const JobFile &file, qsizetype jobIndex);

    QList<Tab> m_tabs;
};

} // namespace jobsmith
