#include "formats/openpai/v1/RoleConverter.h"

#include "core/Spelling.h"
#include "core/Tr.h"

#include <QRegularExpression>

namespace jobsmith::openpai::v1 {
namespace {

using yaml::Path;
using yaml::Value;

Value convertPorts(OldObject &role, const Path &home)
{
    static const QRegularExpression notOfALabel(uR"(\W|^(?=\d))"_s);
    Value ports = Value::map({});
    QStringList labels;
    for (const yaml::Node *item : role.objects("portList", home)) {
        OldObject port = role.inner(*item, home);
        const QString old = port.requiredText("label");
        labels.append(freeName(QString(old).replace(notOfALabel, u"_"_s), labels));
        if (labels.last() != old)
            port.note(
                "v1-renamed"_L1, "label",
                Tr::tr("The port label \"%1\" is now \"%2\", to be part of a variable's name.")
                    .arg(old, labels.last()));
        if (port.integer("beginAt").value_or(0) != 0)
            port.note("v1-dropped"_L1, "beginAt",
                      Tr::tr("Version 2 has no fixed ports. The task finds its own in "
                             "$PAI_CONTAINER_HOST_%1_PORT_LIST.")
                          .arg(labels.last()));
        ports.add(labels.last().toStdString(),
                  Value::integer(port.integer("portNumber").value_or(1)));
        port.noteUnknownKeys();
    }
    return ports;
}

Value convertResources(OldObject &role)
{
    const Path home = role.home() / "resourcePerInstance";
    Value resources = Value::map(
        {{"gpu", Value::integer(role.integer("gpuNumber", home / "gpu").value_or(0))},
         {"cpu", Value::integer(role.integer("cpuNumber", home / "cpu").value_or(1))},
         {"memoryMB", Value::integer(role.integer("memoryMB", home / "memoryMB").value_or(100))}});
    if (Value ports = convertPorts(role, home / "ports"); !ports.items.empty())
        resources.add("ports", std::move(ports));
    return resources;
}

/// Null meant never, for which version 2 has -1. Left out, the success of a role ended nothing.
Value convertCompletion(OldObject &role)
{
    const Path home = role.home() / "completion";
    const qint64 failures = role.integer("minFailedTaskCount", home / "minFailedInstances")
                                .value_or(role.isNull("minFailedTaskCount") ? -1 : 1);
    const qint64 successes =
        role.integer("minSucceededTaskCount", home / "minSucceededInstances").value_or(-1);
    return Value::map({{"minFailedInstances", Value::integer(failures)},
                       {"minSucceededInstances", Value::integer(successes)}});
}

} // namespace

QString startableName(const QString &old, const QStringList &taken)
{
    static const QRegularExpression forbidden(u"[^a-z0-9]"_s);
    constexpr qsizetype longestStem = 60;
    QString stem = old.toLower().remove(forbidden);
    if (stem.isEmpty() || stem.front().isDigit())
        stem.prepend("role"_L1);
    return freeName(stem.left(longestStem), taken);
}

Value convertSettings(OldObject &role)
{
    const Path &home = role.home();
    Value settings = Value::map(
        {{"instances", Value::integer(role.integer("taskNumber", home / "instances").value_or(1))},
         {"dockerImage", Value::string(u"image"_s)},
         {"resourcePerInstance", convertResources(role)},
         {"completion", convertCompletion(role)}});
    if (const auto shared = role.integer("shmMB", home / "extraContainerOptions"))
        settings.add("extraContainerOptions", Value::map({{"shmMB", Value::integer(*shared)}}));
    return settings;
}

} // namespace jobsmith::openpai::v1
