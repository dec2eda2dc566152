#pragma once

#include "job/Diagnostic.h"

#include <QListWidget>

namespace jobsmith {

/// All problems of a file, a few rows high.
class ProblemList : public QListWidget
{
    Q_OBJECT

public:
    ProblemList();

    void showProblems(const QList<Diagnostic> &diagnostics);

signals:
    void problemChosen(const jobsmith::Diagnostic &diagnostic);

private:
    QList<Diagnostic> m_diagnostics;
};

} // namespace jobsmith
