#pragma once

#include "document/JobDocument.h"

#include <QLockFile>

namespace jobsmith {

/// Keeps a draft of one document on disk for as long as it has unsaved work. It is the document's
/// child. The draft outlives both, unless the work is saved or discard() is called.
class DraftKeeper : public QObject
{
    Q_OBJECT

public:
    DraftKeeper(JobDocument &document, const QString &folder);

    /// The documents whose drafts no running program holds, each with a keeper as its child.
    /// A draft that cannot be read is left where it is.
    static std::vector<std::unique_ptr<JobDocument>> recover(const QString &folder);

    /// Brings the draft up to date at once.
    void write();
    void discard();

signals:
    void writeFailed(const QString &message);

private:
    DraftKeeper(JobDocument &document, QString path, std::unique_ptr<QLockFile> lock);

    JobDocument &m_document;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_timer;
};

} // namespace jobsmith
