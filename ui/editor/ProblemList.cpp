#include "ui/editor/ProblemList.h"

#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

namespace jobsmith {
namespace {

constexpr int mostVisibleRows = 4;

} // namespace

ProblemList::ProblemList()
{
    setAccessibleName(tr("Problems"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformItemSizes(true);
    const auto choose = [this](const QModelIndex &index) {
        emit problemChosen(m_diagnostics.value(index.row()));
    };
    connect(this, &QListWidget::clicked, this, choose);
    connect(this, &QListWidget::activated, this, choose);
}

void ProblemList::showProblems(const QList<Diagnostic> &diagnostics)
{
    // Rows are used again, so that the scroll position holds while the user types.
    while (count() > diagnostics.size())
        delete takeItem(count() - 1);
    for (int row = 0; row < diagnostics.size(); ++row) {
        const Diagnostic &diagnostic = diagnostics[row];
        QListWidgetItem *entry = row < count() ? item(row) : new QListWidgetItem(this);
        const QString text = tr("Line %1, column %2: %3")
                                 .arg(diagnostic.place.line)
                                 .arg(diagnostic.place.column)
                                 .arg(diagnostic.message.simplified());
        if (entry->text() == text)
            continue;
        entry->setText(text);
        entry->setToolTip(asToolTip(diagnostic.message));
        entry->setIcon(signOf(toneOf(diagnostic.severity)));
    }
    m_diagnostics = diagnostics;
    if (count() > 0)
        setFixedHeight(std::min(count(), mostVisibleRows) * sizeHintForRow(0));
}

} // namespace jobsmith
