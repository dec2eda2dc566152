#include "targets/valohai/StartRequest.h"

#include "core/Tr.h"
#include "formats/valohai/Python.h"
#include "formats/valohai/Steps.h"
#include "formats/yamlfile/YamlFile.h"
#include "yaml/BlockStyle.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>

namespace jobsmith::valohai {
namespace {

QJsonObject withoutWhatRequestsCarry(QJsonObject step)
{
    for (const auto key :
         {"image"_L1, "environment"_L1, "time-limit"_L1, "resources"_L1, "description"_L1})
        step.remove(key);
    for (const auto list : {"parameters"_L1, "inputs"_L1, "environment-variables"_L1}) {
        QJsonArray items;
        for (const QJsonValue item : step.take(list).toArray()) {
            QJsonObject kept = item.toObject();
            kept.remove("default"_L1);
            items.append(kept);
        }
        step.insert(list, items);
    }
    return step;
}

/// A request can set these, and cannot unset them.
QStringList keysWithValues(const QJsonObject &step)
{
    QStringList keys;
    for (const auto key : {"environment"_L1, "time-limit"_L1, "resources"_L1})
        keys << (step.contains(key) ? QStringList{key} : QStringList());
    for (const auto list : {"parameters"_L1, "environment-variables"_L1}) {
        for (const QJsonValue item : step[list].toArray())
            keys << (item["default"_L1].isUndefined()
                         ? QStringList()
                         : QStringList{list + item["name"_L1].toString()});
    }
    return keys;
}

QJsonObject parametersOf(const QJsonObject &step)
{
    QJsonObject values;
    for (const QJsonValue parameter : step["parameters"_L1].toArray()) {
        const QJsonValue value =
            parameter["default"_L1].isUndefined() ? QJsonValue() : parameter["default"_L1];
        const bool needsList = parameter["multiple"_L1].toString(u"none"_s) != "none"_L1
                               && !value.isArray() && !value.isNull();
        if (!value.isNull() || parameter["type"_L1] != "flag"_L1)
            values.insert(parameter["name"_L1].toString(), needsList ? QJsonArray{value} : value);
    }
    return values;
}

QJsonObject runtimeConfigOf(const QJsonObject &step)
{
    const QJsonValue resources = step["resources"_L1];
    QJsonObject sides;
    for (const auto &[side, bound] :
         {std::pair("requests"_L1, "min"_L1), {"limits"_L1, "max"_L1}}) {
        QJsonObject amounts;
        for (const auto resource : {"cpu"_L1, "memory"_L1})
            amounts.insert(resource, resources[resource][bound]); // What is undefined stays out.
        if (side == "limits"_L1)
            amounts.insert("devices"_L1, resources["devices"_L1]);
        if (!amounts.isEmpty())
            sides.insert(side, amounts);
    }
    QJsonObject config = sides;
    for (const auto key : {"resources"_L1, "workload"_L1, "containers"_L1})
        config = sides.isEmpty() ? config : QJsonObject{{key, config}};
    QJsonArray volumes;
    for (const QJsonValue claim : step["cache-volumes"_L1].toArray())
        volumes.append(QJsonObject{{u"pvc_name"_s, claim}});
    if (!volumes.isEmpty())
        config.insert("cache_volumes"_L1, volumes);
    return config.isEmpty() ? config : QJsonObject{{u"kubernetes"_s, config}};
}

} // namespace

QJsonObject stepIn(const QJsonArray &config, const QString &name)
{
    QJsonObject found;
    for (const QJsonValue item : config)
        found = item["step"_L1]["name"_L1] == name ? item["step"_L1].toObject() : found;
    return found;
}

QJsonArray configOf(const JobFile &file)
{
    return file.isReadable() ? jsonOf(treeOf(file).root()).toArray() : QJsonArray();
}

bool isWithinReach(const QJsonObject &step, const QJsonObject &committed)
{
    const QStringList kept = keysWithValues(step);
    return withoutWhatRequestsCarry(step) == withoutWhatRequestsCarry(committed)
           && std::ranges::all_of(keysWithValues(committed),
                                  [&](const QString &key) { return kept.contains(key); });
}

QJsonObject startRequest(const JobFile &file, const Job &job, const QJsonObject &committed)
{
    const yaml::Node &body = Step::of(treeOf(file), job.indexInFile).body();
    const QJsonObject step = jsonOf(body).toObject();
    QJsonObject inputs;
    for (const JobInput &input : job.inputs)
        inputs.insert(input.name, QJsonArray::fromStringList(input.addresses));
    QJsonObject variables;
    for (const QJsonValue variable : step["environment-variables"_L1].toArray())
        variables.insert(variable["name"_L1].toString(), variable["default"_L1]);

    QJsonObject request{{u"step"_s, job.name},     {u"parameters"_s, parametersOf(step)},
                        {u"inputs"_s, inputs},     {u"environment_variables"_s, variables},
                        {u"tags"_s, QJsonArray()}, {u"runtime_config"_s, runtimeConfigOf(step)}};
    for (const auto key : {"image"_L1, "environment"_L1}) {
        if (step[key] != committed[key])
            request.insert(key, step[key]);
    }
    if (const std::optional<double> seconds = secondsOf(body["time-limit"]); seconds > 0)
        request.insert("time_limit"_L1, *seconds);
    return request;
}

QStringList unsetParameters(const QJsonObject &step)
{
    QStringList names;
    const QJsonObject values = parametersOf(step);
    for (const QJsonValue parameter : step["parameters"_L1].toArray()) {
        if (values[parameter["name"_L1].toString()].isNull() && !parameter["optional"_L1].toBool())
            names << parameter["name"_L1].toString();
    }
    return names;
}

Result<QByteArray> textOfExecution(QJsonObject step, const QJsonObject &execution)
{
    if (step.isEmpty())
        return fail("no-source"_L1, Tr::tr("Its commit no longer has this step."));
    QJsonObject addresses;
    for (const QJsonValue input : execution["inputs"_L1].toArray())
        addresses.insert(input["name"_L1].toString(), input["urls"_L1]);
    for (const auto &[list, values] :
         {std::pair("parameters"_L1, execution["parameters"_L1].toObject()),
          {"inputs"_L1, addresses}}) {
        QJsonArray items;
        for (const QJsonValue item : step[list].toArray()) {
            QJsonObject changed = item.toObject();
            if (const QJsonValue value = values[item["name"_L1].toString()];
                !value.isUndefined() && !value.isNull())
                changed.insert("default"_L1, value);
            items.append(changed);
        }
        step.insert(list, items.isEmpty() ? QJsonValue(QJsonValue::Undefined) : items);
    }
    if (execution["image"_L1].isString())
        step.insert("image"_L1, execution["image"_L1]);
    if (const QJsonValue slug = execution["environment"_L1]["slug"_L1]; slug.isString())
        step.insert("environment"_L1, slug);
    // YAML 1.1 would take 1e-05 for text.
    static const QRegularExpression bareExponent(uR"((?m)(?<=\s)(-?\d+)(e[-+]\d+,?)$)"_s);
    const QString json =
        QString::fromUtf8(QJsonDocument(QJsonArray{QJsonObject{{u"step"_s, step}}}).toJson())
            .replace(bareExponent, uR"(\1.0\2)"_s);
    return yaml::Tree::parse(json.toUtf8(), yaml::pyYaml)
        .and_then(yaml::inBlockStyle)
        .map([](const yaml::Tree &tree) { return tree.text(); });
}

} // namespace jobsmith::valohai
