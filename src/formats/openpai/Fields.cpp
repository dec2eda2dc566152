#include "formats/openpai/Fields.h"

#include "core/Tr.h"
#include "formats/CommandList.h"

#include <QRegularExpression>

#include <algorithm>

namespace jobsmith::openpai {
namespace {

using yaml::Node;
using yaml::Path;

/// Dots lead into maps and lists that are there, unless a key with a dot in it is there too.
Path parameterPath(const Node &root, QString key)
{
    static const QRegularExpression bracketedIndex(uR"(\[(\d+)\])"_s);
    if (!root["parameters"].findEntry(key.toStdString()))
        key.replace(bracketedIndex, uR"(.\1)"_s);
    Path path{"parameters"};
    for (;;) {
        const Node &parent = root.at(path);
        const QString first = key.section(u'.', 0, 0);
        bool isIndex = false;
        const qsizetype index = first.toInt(&isIndex);
        if (parent.findEntry(key.toStdString()))
            return path / key.toStdString();
        path.push_back(parent.isList() && isIndex ? yaml::PathStep(index) : first.toStdString());
        if (first == key)
            return path;
        key.remove(0, first.size() + 1);
    }
}

} // namespace

const QList<FieldSpec> &fieldSpecs()
{
    using enum FieldSpec::Type;
    static const QList<FieldSpec> specs{
        {Field::Name, u"name"_s, Text, Tr::tr("Job name"), Tr::tr("Letters, digits, _ and -.")},
        {Field::Queue, u"queue"_s, Text, Tr::tr("Virtual cluster"),
         Tr::tr("The share of a cluster that the job runs in."), u"default"_s, true},
        {Field::Retries, u"retries"_s, Integer, Tr::tr("Retries"),
         Tr::tr("How often all tasks start again after a failure of unknown cause."), u"0"_s, true},
        {Field::Parameter, u"parameters"_s, Text, Tr::tr("Parameter"),
         Tr::tr("Commands use it as <% $parameters.NAME %>.")},
        {Field::RoleName, u"name"_s, Text, Tr::tr("Role name"),
         Tr::tr("Lower-case letters and digits. Whatever refers to the role follows a change.")},
        {Field::Image, u"image"_s, Text, Tr::tr("Docker image"),
         Tr::tr("The image that tasks run in. It needs bash.")},
        {Field::Instances, u"instances"_s, Integer, Tr::tr("Instances"),
         Tr::tr("How many tasks run these commands.")},
        {Field::Gpu, u"gpu"_s, Integer, Tr::tr("GPUs"), Tr::tr("GPUs for each instance.")},
        {Field::Cpu, u"cpu"_s, Integer, Tr::tr("CPUs"), Tr::tr("Cores for each instance.")},
        {Field::MemoryMB, u"memoryMB"_s, Integer, Tr::tr("Memory (MB)"),
         Tr::tr("Memory for each instance.")},
        {Field::ShmMB, u"shmMB"_s, Integer, Tr::tr("Shared memory (MB)"),
         Tr::tr("The size of /dev/shm, which data loaders use."), u"512"_s, true},
        {Field::SkuType,
         u"skuType"_s,
         Text,
         Tr::tr("SKU type"),
         Tr::tr("The unit in which the hived scheduler grants resources."),
         {},
         true},
        {Field::SkuCount,
         u"skuNum"_s,
         Integer,
         Tr::tr("SKU count"),
         Tr::tr("SKUs for each instance."),
         {},
         true},
        {Field::Commands, u"commands"_s, Lines, Tr::tr("Commands"),
         Tr::tr(
             "One bash script. It ends at the first line that fails or uses an unset variable.")},
    };
    return specs;
}

const FieldSpec &specOf(Field field)
{
    return *std::ranges::find(fieldSpecs(), field, &FieldSpec::field);
}

Path pathOf(const Outline &outline, const FieldRef &field)
{
    const auto role = [&] {
        return Path{"taskRoles", std::string(outline.role(field.role).key.text)};
    };
    switch (field.field) {
    case Field::Name:
        return {"name"};
    case Field::Queue:
        return {"defaults", "virtualCluster"};
    case Field::Retries:
        return {"jobRetryCount"};
    case Field::Parameter:
        return parameterPath(outline.root(), field.key);
    case Field::RoleName:
        return role();
    case Field::Image:
        return role() / "dockerImage";
    case Field::Instances:
        return role() / "instances";
    case Field::Gpu:
        return role() / "resourcePerInstance" / "gpu";
    case Field::Cpu:
        return role() / "resourcePerInstance" / "cpu";
    case Field::MemoryMB:
        return role() / "resourcePerInstance" / "memoryMB";
    case Field::ShmMB:
        return role() / "extraContainerOptions" / "shmMB";
    case Field::SkuType:
        return hivedRoles() / role().back() / "skuType";
    case Field::SkuCount:
        return hivedRoles() / role().back() / "skuNum";
    case Field::Commands:
        return role() / "commands";
    }
    Q_UNREACHABLE();
    return {};
}

std::optional<TextRange> fieldRange(const Outline &outline, const FieldRef &field)
{
    if (field.field == Field::RoleName)
        return outline.role(field.role).key.range;
    const Node &node = outline.root().at(pathOf(outline, field));
    return node.exists() ? std::optional(node.range) : std::nullopt;
}

QString fieldText(const Outline &outline, const FieldRef &field)
{
    if (field.field == Field::RoleName)
        return toQString(outline.role(field.role).key.text);
    if (field.field == Field::Image)
        return outline.imageOf(outline.role(field.role))["uri"].string();

    const Node &node = outline.root().at(pathOf(outline, field));
    if (field.field == Field::Commands)
        return commandsText(outline.tree(), node);
    if (specOf(field.field).type == FieldSpec::Type::Integer && node.integer())
        return QString::number(*node.integer());
    return node.children.empty() ? node.string()
                                 : toQString(outline.tree().source(node)).simplified();
}

} // namespace jobsmith::openpai
