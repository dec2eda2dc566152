#pragma once

#include "formats/JobFile.h"

#include <QTabBar>

namespace jobsmith {

/// A tab for each role of a job, marked where the role has a problem.
class RoleTabs : public QTabBar
{
    Q_OBJECT

public:
    RoleTabs();

    /// Stays with the current role if that has only moved. Emits nothing.
    void showRoles(const JobFile &file);
    /// QTabBar keeps room for scroll buttons, even if all tabs fit in less.
    QSize minimumSizeHint() const override
    {
        return QTabBar::minimumSizeHint().boundedTo(sizeHint());
    }

private:
    struct Tab
    {
        QString name;
        std::optional<Severity> worst = {};

        bool operator==(const Tab &) const = default;
    };

    static QList<Tab> tabsFor(const JobFile &file);

    QList<Tab> m_tabs;
};

} // namespace jobsmith
