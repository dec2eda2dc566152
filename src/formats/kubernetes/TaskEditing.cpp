#include "formats/kubernetes/TaskEditing.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/kubernetes/Fields.h"
#include "formats/kubernetes/Names.h"

#include <QRegularExpression>

namespace jobsmith::kubernetes {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Value;

QString freeTaskName(const Manifest &manifest, const QString &stem)
{
    QStringList taken;
    for (const Task &task : manifest.tasks())
        taken.append(manifest.nameOf(task));
    return freeName(stem, taken);
}

/// The items of other tasks' `dependsOn` that name it, the last first.
std::vector<Path> dependants(const Manifest &manifest, const QString &name)
{
    std::vector<Path> paths;
    for (const Task &task : manifest.tasks()) {
        const QStringList names = textsOf(task.body["dependsOn"]["name"]);
        for (qsizetype index = names.size() - 1; index >= 0; --index) {
            if (names[index] == name)
                paths.push_back(task.path / "dependsOn" / "name" / index);
        }
    }
    return paths;
}

/// A plugin finds a task by an argument such as `--master=NAME`, or else by that argument's name.
void renameInPlugins(const Manifest &manifest, const QString &from, const QString &to, Edits &edits)
{
    const QMultiMap<std::string, QString> arguments{
        {"pytorch", u"master"_s},   {"pytorch", u"worker"_s},      {"mpi", u"master"_s},
        {"mpi", u"worker"_s},       {"tensorflow", u"ps"_s},       {"tensorflow", u"worker"_s},
        {"tensorflow", u"chief"_s}, {"tensorflow", u"evaluator"_s}};
    for (const auto &[plugin, argument] : arguments.asKeyValueRange()) {
        const Path path{"spec", "plugins", plugin};
        if (!manifest.hasPlugin(plugin)
            || manifest.pluginArgument(plugin, argument, argument) != from)
            continue;
        const QStringList words = textsOf(manifest.root().at(path));
        const Value word = Value::string(u"--%1=%2"_s.arg(argument, to));
        const qsizetype index = words.indexOf(u"--%1=%2"_s.arg(argument, from));
        edits.push_back(index < 0 ? Edit::insert(path, words.size(), {word})
                                  : Edit::set(path / index, word));
    }
}

void renameInCommands(const Manifest &manifest, QString from, QString to, Edits &edits)
{
    const QRegularExpression file(uR"(/etc/volcano/\K%1(?=\.host\b))"_s.arg(
        QRegularExpression::escape(from.replace(u'-', u'_'))));
    const QRegularExpression variable(
        uR"(\bVC_\K%1(?=_(HOSTS|NUM)\b))"_s.arg(QRegularExpression::escape(from.toUpper())));
    to.replace(u'-', u'_');
    QSet<const Node *> seen;
    for (const Task &task : manifest.tasks()) {
        for (const char *list : {"command", "args"}) {
            const auto words = task.container()[list].items;
            for (qsizetype index = 0; index < std::ssize(words); ++index) {
                const QString renamed =
                    words[index]->string().replace(file, to).replace(variable, to.toUpper());
                if (renamed != words[index]->string() && !seen.contains(words[index]))
                    edits.push_back(
                        Edit::set(task.containerPath() / list / index, Value::string(renamed)));
                seen.insert(words[index]);
            }
        }
    }
}

} // namespace

Edits taskAddition(const Manifest &manifest)
{
    const QString name = freeTaskName(manifest, u"worker"_s);
    const Value container = Value::map(
        {{"name", Value::string(name)},
         {"image", Value::string(manifest.task(0).container()["image"].string())},
         {"command", Value::strings({u"/bin/sh"_s, u"-c"_s, u"echo \"Hello from $HOSTNAME\""_s})},
         {"resources",
          Value::map({{"requests", Value::stringMap({{"cpu", u"1"_s}, {"memory", u"1Gi"_s}})}})}});
    const Value pod = Value::map(
        {{"restartPolicy", Value::string(u"Never"_s)}, {"containers", Value::list({container})}});
    return {Edit::insert({"spec", "tasks"}, manifest.taskCount(),
                         {Value::map({{"name", Value::string(name)},
                                      {"replicas", Value::integer(1)},
                                      {"template", Value::map({{"spec", pod}})}})})};
}

Edits taskDuplication(const Manifest &manifest, qsizetype index)
{
    static const QRegularExpression number(u"[0-9]+$"_s);
    const Task original = manifest.task(index);
    const qsizetype count = manifest.taskCount();
    return {
        Edit::insert({"spec", "tasks"}, count, {Value::duplicate(manifest.tree(), original.body)}),
        Edit::set({"spec", "tasks", count, "name"},
                  Value::string(freeTaskName(manifest, manifest.nameOf(original).remove(number))))};
}

Result<Edits> taskRemoval(const Manifest &manifest, qsizetype index)
{
    if (manifest.taskCount() == 1)
        return fail("last-role"_L1,
                    Tr::tr("A job needs at least one task. Add another before removing this one."));
    Edits edits;
    for (const Path &path : dependants(manifest, manifest.nameOf(manifest.task(index))))
        edits.push_back(Edit::remove(
            manifest.root().at(path.parent()).items.size() == 1 ? path.parent().parent() : path));
    edits.push_back(Edit::removeWithComments(manifest.task(index).path));
    return edits;
}

Result<Edits> taskRenaming(const Manifest &manifest, qsizetype index, const QString &name)
{
    const QString from = manifest.nameOf(manifest.task(index));
    if (!isLabel(name.toStdString()))
        return fail("bad-name"_L1,
                    Tr::tr("Use up to 63 lower-case letters, digits and -, with no - at an end."));
    if (name != from && freeTaskName(manifest, name) != name)
        return fail("bad-name"_L1, Tr::tr("Another task has this name."));

    Edits edits{
        Edit::set(pathOf(manifest, manifest.field(Field::RoleName, index)), Value::string(name))};
    for (const Path &path : dependants(manifest, from))
        edits.push_back(Edit::set(path, Value::string(name)));
    renameInPlugins(manifest, from, name, edits);
    renameInCommands(manifest, from, name, edits);
    return edits;
}

} // namespace jobsmith::kubernetes
