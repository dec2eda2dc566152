#include "settings/Profiles.h"

#include "core/Tr.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUuid>

#include <cmath>

namespace jobsmith {
namespace {

Profiles::Content toContent(const QJsonObject &json)
{
    Profiles::Content content{.skus = skusFromJson(json["skus"_L1])};
    for (const QJsonValue target : json["targets"_L1].toArray()) {
        content.targets.append({target["name"_L1].toString(), target["kind"_L1].toString(),
                                QUrl(target["url"_L1].toString()),
                                target["authorities"_L1].toString().toLatin1(),
                                target["key"_L1].toString()});
        const QJsonObject settings = target["settings"_L1].toObject();
        for (const QString &name : settings.keys())
            content.targets.last().settings.insert(name, settings[name].toString());
    }
    return content;
}

QJsonArray profilesToJson(const QList<TargetProfile> &profiles)
{
    QJsonArray array;
    for (const TargetProfile &profile : profiles) {
        QJsonObject settings;
        for (const auto &[name, value] : profile.settings.asKeyValueRange())
            settings.insert(name, value);
        array.append(QJsonObject{{u"name"_s, profile.name},
                                 {u"kind"_s, profile.kind},
                                 {u"url"_s, profile.address.toString(QUrl::FullyEncoded)},
                                 {u"authorities"_s, QString::fromLatin1(profile.authorities)},
                                 {u"key"_s, profile.key},
                                 {u"settings"_s, settings}});
    }
    return array;
}

Result<> checkName(const QString &name)
{
    static const QRegularExpression pattern(uR"(\A\w[\w.-]{0,63}\z)"_s);
    if (name.contains(pattern))
        return {};
    return fail("bad-name"_L1, Tr::tr("A name has 1 to 64 letters, digits, dots, _ or -, and "
                                      "starts with a letter or digit."));
}

} // namespace

Profiles::Profiles(const Folders &folders)
    : m_file(folders.settings + "/targets.json"_L1, 1)
{
}

Result<Profiles::Content> Profiles::read() const
{
    return m_file.read().map(toContent);
}

Result<> Profiles::update(const std::function<Result<>(Content &)> &change) const
{
    return m_file.update([&](QJsonObject &json) {
        Content content = toContent(json);
        return change(content).map([&] {
            json.insert("targets"_L1, profilesToJson(content.targets));
            json.insert("skus"_L1, skusToJson(content.skus));
        });
    });
}

Result<> Profiles::save(TargetProfile profile) const
{
    return update([&](Content &content) -> Result<> {
        const auto namesake =
            std::ranges::find(content.targets, profile.name, &TargetProfile::name);
        if (namesake == content.targets.end()) {
            profile.key = QUuid::createUuid().toString(QUuid::Id128);
            content.targets.append(profile);
            return checkName(profile.name);
        }
        if (namesake->key != profile.key)
            return fail(
                "bad-name"_L1,
                Tr::tr("There is a target \"%1\" already. Choose another name.").arg(profile.name));
        *namesake = profile;
        return {};
    });
}

Result<> Profiles::removeTarget(const QString &name) const
{
    return update([&](Content &content) {
        content.targets.removeIf(
            [&](const TargetProfile &profile) { return profile.name == name; });
        return Result<>();
    });
}

Result<> Profiles::save(const Sku &sku) const
{
    const auto isCount = [](double amount, double least) {
        return amount >= least && amount <= 1e9 && std::trunc(amount) == amount;
    };
    if (!isCount(sku.size.gpu, 0) || !isCount(sku.size.cpu, 1) || !isCount(sku.size.memoryMB, 1))
        return fail("bad-sku"_L1,
                    Tr::tr("A SKU needs whole numbers, with at least 1 CPU and 1 MB of memory."));
    return update([&](Content &content) {
        content.skus.removeIf([&](const Sku &other) { return other.name == sku.name; });
        content.skus.append(sku);
        std::ranges::sort(content.skus, {}, &Sku::name);
        return checkName(sku.name);
    });
}

Result<> Profiles::removeSku(const QString &name) const
{
    return update([&](Content &content) -> Result<> {
        if (content.skus.removeIf([&](const Sku &sku) { return sku.name == name; }) > 0)
            return {};
        return fail("unknown-sku"_L1, Tr::tr("You have defined no SKU \"%1\".").arg(name));
    });
}

} // namespace jobsmith
