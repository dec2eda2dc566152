#include "job/Notes.h"

namespace jobsmith {

Notes &Notes::operator<<(const QString &text)
{
    texts << text;
    return *this;
}

Notes &Notes::operator<<(const QStringList &more)
{
    texts << more;
    return *this;
}

Notes &Notes::operator<<(const Notes &more)
{
    texts << more.texts;
    losses << more.losses;
    return *this;
}

void Notes::addLoss(const FieldRef &field, const QString &text)
{
    texts << text;
    losses.append({text, field});
}

void Notes::addLeftOut(const QList<Loss> &features, const QString &pattern)
{
    QStringList names;
    for (const Loss &feature : features) {
        names << feature.text;
        losses.append({pattern.arg(feature.text), feature.field, feature.range});
    }
    names.removeDuplicates();
    if (!names.isEmpty())
        texts << pattern.arg(names.join(u", "));
}

} // namespace jobsmith
