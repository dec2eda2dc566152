#pragma once

#include <QStringList>
#include <algorithm>

namespace jobsmith {

/// Whether each word of `query` is in one of `texts`, in whichever case.
inline bool holdsAllWords(const QStringList &texts, const QString &query)
{
    const QString all = texts.join(u' ');
    return std::ranges::all_of(query.simplified().split(u' '), [&](const QString &word) {
        return all.contains(word, Qt::CaseInsensitive);
    });
}

} // namespace jobsmith
