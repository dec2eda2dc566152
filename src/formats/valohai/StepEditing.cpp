#include "formats/valohai/StepEditing.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "yaml/Splicer.h"

namespace jobsmith::valohai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Tree;
using yaml::Value;

QString freeStepName(const Tree &tree, const QString &stem)
{
    QStringList taken;
    for (const Step &step : Step::allOf(tree))
        taken << step.name();
    return freeName(stem, taken);
}

qsizetype afterLastStep(const Tree &tree)
{
    qsizetype position = 0;
    for (const Step &step : Step::allOf(tree))
        position = std::max(position, step.position + 1);
    return position;
}

} // namespace

Result<Tree> addStep(const Tree &tree)
{
    const QString image = Step::of(tree, 0).body()["image"].string();
    Value step = Value::stringMap({{"name", freeStepName(tree, u"step"_s)},
                                   {"image", image.isEmpty() ? u"python:3.13-slim"_s : image}});
    step["command"] = Value::strings({u"echo hello {parameters}"_s});
    return yaml::apply(tree, Edit::insert({}, afterLastStep(tree), {Value::map({{"step", step}})}));
}

Result<Tree> duplicateStep(const Tree &tree, const Step &step)
{
    const qsizetype position = afterLastStep(tree);
    return applyAll(tree, {Edit::insert({}, position, {Value::duplicate(tree, *step.item)}),
                           Edit::set({position, "step", "name"},
                                     Value::string(freeStepName(tree, step.name())))});
}

Result<Tree> removeStep(const Tree &tree, const Step &step)
{
    if (Step::allOf(tree).size() == 1)
        return fail("last-role"_L1,
                    Tr::tr("This is the only step. Add another before removing it."));
    return yaml::apply(tree, Edit::removeWithComments({step.position}));
}

Result<Tree> renameStep(const Tree &tree, const Step &step, const QString &name)
{
    if (name.trimmed().isEmpty() || freeStepName(tree, name) != name)
        return fail("bad-name"_L1, name.trimmed().isEmpty()
                                       ? Tr::tr("Give it a name.")
                                       : Tr::tr("Another step has this name."));
    std::vector<Edit> edits{Edit::set(step.path() / "name", Value::string(name))};
    // A node with a commit of its own means the step of that commit.
    const auto follow = [&](const yaml::Path &user) {
        if (const Node &node = tree.root().at(user); node["step"].isString()
                                                     && node["step"].string() == step.name()
                                                     && !node["commit"].exists())
            edits.push_back(Edit::set(user / "step", Value::string(name)));
    };
    for (qsizetype position = 0; position < std::ssize(tree.root().items); ++position) {
        follow({position, "task"});
        for (const char *kind : {"pipeline", "blueprint"}) {
            const yaml::Path nodes{position, kind, "nodes"};
            for (qsizetype index = 0; index < std::ssize(tree.root().at(nodes).items); ++index)
                follow(nodes / index);
        }
    }
    return applyAll(tree, edits);
}

} // namespace jobsmith::valohai
