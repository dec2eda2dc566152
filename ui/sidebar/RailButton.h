#pragma once

#include "job/Diagnostic.h"

#include <QToolButton>

namespace jobsmith {

/// A tab of the sidebar: an icon above a small caption, and a sign if its panel has a problem.
class RailButton : public QToolButton
{
public:
    RailButton(QLatin1StringView iconName, const QString &caption);

    void setProblem(std::optional<Severity> severity);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::optional<Severity> m_problem;
};

} // namespace jobsmith
