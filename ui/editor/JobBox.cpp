#include "ui/editor/JobBox.h"

namespace jobsmith {

JobBox::JobBox(EditorContext &context)
    : m_context(context)
{
    setAccessibleName(tr("Job of this file"));
    setToolTip(tr("The file has several jobs. This one is shown and submitted."));
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(18 * fontMetrics().height());
    hide();
    connect(this, &QComboBox::activated, &context, &EditorContext::setJobIndex);
    connect(&context, &EditorContext::jobChanged, this, &JobBox::follow);
    connect(&context.document, &JobDocument::textChanged, this, &JobBox::follow);
    QMetaObject::invokeMethod(this, &JobBox::follow, Qt::QueuedConnection); // Once it has a parent.
}

void JobBox::follow()
{
    QStringList names;
    for (const Job &job : m_context.document.lastReadable().jobs())
        names.append(job.name.left(100));
    if (std::exchange(m_names, names) != names) {
        clear();
        addItems(names);
    }
    setCurrentIndex(int(m_context.jobIndex()));
    setVisible(names.size() > 1);
}

} // namespace jobsmith
