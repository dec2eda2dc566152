#pragma once

#include "ui/editor/EditorContext.h"

#include <QComboBox>

namespace jobsmith {

/// Chooses among the jobs of one file. It hides while there is only one.
class JobBox : public QComboBox
{
    Q_OBJECT

public:
    explicit JobBox(EditorContext &context);

private:
    void follow();

    EditorContext &m_context;
    QStringList m_names;
};

} // namespace jobsmith
