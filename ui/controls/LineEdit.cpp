#include "ui/controls/LineEdit.h"

#include "core/Text.h"
#include "ui/controls/Icons.h"

namespace jobsmith {

QLineEdit *lineEdit(const QString &accessibleName, const QString &placeholder)
{
    auto *line = new QLineEdit;
    line->setAccessibleName(accessibleName);
    line->setPlaceholderText(placeholder);
    line->setTextMargins(spacing - 2, 0, spacing - 2, 0);
    line->setAcceptDrops(false); // A dropped file is for the window to open.
    return line;
}

QLineEdit *searchField(const QString &accessibleName)
{
    QLineEdit *line = lineEdit(accessibleName, accessibleName);
    line->setTextMargins({});
    line->addAction(icon("search"_L1), QLineEdit::LeadingPosition);
    line->setClearButtonEnabled(true);
    return line;
}

} // namespace jobsmith
