#pragma once

#include "core/Text.h"
#include "job/Field.h"

#include <QStringList>

#include <optional>

namespace jobsmith {

/// A setting of a job that has no effect, or less, where the job is to run.
struct Loss
{
    QString text;
    std::optional<FieldRef> field = {};
    std::optional<TextRange> range = {}; ///< For a setting that the form does not have.
};

/// Where a run or a conversion departs from the user's file.
struct Notes
{
    QStringList texts = {};
    QList<Loss> losses = {}; ///< Those of them that are about one setting, to be shown beside it.

    Notes &operator<<(const QString &text);
    Notes &operator<<(const QStringList &more);
    Notes &operator<<(const Notes &more);
    void addLoss(const FieldRef &field, const QString &text);
    /// One text for all `features`, which only have names. `pattern` takes those.
    void addLeftOut(const QList<Loss> &features, const QString &pattern);
};

} // namespace jobsmith
