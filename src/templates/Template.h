#pragma once

#include "formats/JobFile.h"

namespace jobsmith {

/// A job to start from, with what its card says.
struct Template
{
    struct Parameter
    {
        QString key;
        QString value;
        QString help; ///< The comment on its line.
    };

    QString name; ///< As the command line spells it.
    QString title;
    QString group;
    QString description = {};
    QString prerequisites = {};
    QString tried = {}; ///< Whether it has been run, and how.
    QByteArray text = {};
    QString status = {}; ///< `tried` in a word or two.
    QString path = {};   ///< Of one that the user has saved.

    bool matches(const QString &query) const;
    /// Says how many tasks it has, and the resources of them all.
    QString needs() const;
    QStringList images() const;
    QList<Parameter> parameters() const;
    /// The job, with these values for parameters.
    [[nodiscard]] Result<JobFile> filledIn(const QMap<QString, QString> &values) const;
};

} // namespace jobsmith
