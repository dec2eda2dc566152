#include "runs/RunSource.h"

#include <QJsonArray>

namespace jobsmith {

using namespace Qt::StringLiterals;

QJsonObject Origin::toJson() const
{
    QJsonObject chosen;
    for (const auto &[name, value] : options.asKeyValueRange())
        chosen.insert(name, value);
    QJsonObject inputs;
    for (const auto &[name, paths] : localInputs.asKeyValueRange())
        inputs.insert(name, QJsonArray::fromStringList(paths));
    return {{u"job"_s, jobIndex}, {u"path"_s, path}, {u"options"_s, chosen}, {u"inputs"_s, inputs}};
}

Origin Origin::fromJson(const QJsonObject &json)
{
    Origin origin{std::max<qint64>(json["job"_L1].toInteger(), 0), json["path"_L1].toString()};
    const QJsonObject chosen = json["options"_L1].toObject();
    for (const QString &name : chosen.keys())
        origin.options.insert(name, chosen[name].toString());
    const QJsonObject inputs = json["inputs"_L1].toObject();
    for (const QString &name : inputs.keys())
        origin.localInputs.insert(name, inputs[name].toVariant().toStringList());
    return origin;
}

} // namespace jobsmith
