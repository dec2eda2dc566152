#include "formats/valohai/Checks.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/KeyLikeText.h"
#include "formats/valohai/Command.h"
#include "formats/valohai/Description.h"
#include "formats/valohai/Python.h"
#include "formats/yamlfile/ImageCheck.h"
#include "formats/yamlfile/SchemaCheck.h"

#include <QRegularExpression>

namespace jobsmith::valohai {
namespace {

using yaml::Node;

/// Operands and operators in turn, with brackets that pair up.
bool isExpression(const QString &text)
{
    static const QRegularExpression expression(
        uR"(\A(?<all>(?<one>\s*(?:(?:not\b|[-+])\s*)*+(?:(?!(?:and|or|in|is)\b)[\w.]++(?:(?<=\d[eE])[-+]\d+)?|"[^"]*"|'[^']*'|(?=[(\[])))"
        uR"((?:\s*[(\[](?&all)?\s*[)\]])*+\s*)(?:(?:[<>=!]=|\*\*|//|[-+*/%<>,]|(?:and|or|not\s+in|in|is)\b)(?&one))*+)\z)"_s);
    return text.size() < 2000 && text.contains(expression);
}

/// Empty if the value suits the parameter.
QString objectionTo(const Node &value, const Node &parameter)
{
    const std::string_view type = parameter["type"].text;
    if (type == "flag" && !value.is(yaml::ScalarType::Boolean))
        return Tr::tr("A flag is true or false.");
    if ((type == "integer" && (!value.number() || isFloat(value)))
        || (type == "float" && !value.number()))
        return type == "integer"
                   ? Tr::tr("This is no whole number.")
                   : Tr::tr("This is no number. YAML 1.1 needs a dot and a sign in 1.0e-5.");
    if ((type.empty() || type == "string") && !value.isString())
        return Tr::tr("YAML reads this as %1. Put it in quotes, or give the parameter a type.")
            .arg(printed(value).left(40));
    if (value.number()
        && (value.number() < parameter["min"].number()
            || (parameter["max"].number() && value.number() > parameter["max"].number())))
        return Tr::tr("This is outside the parameter's min and max.");
    const auto choices = parameter["choices"].items;
    if (!choices.empty() && std::ranges::none_of(choices, [&](const Node *choice) {
            return jsonOf(*choice) == jsonOf(value);
        }))
        return Tr::tr("This is not among the parameter's choices.");
    return {};
}

void checkParameter(const Step &step, const Node &parameter, Report &report)
{
    const FieldRef field = step.field(Field::Parameter, parameter["name"].string());
    if (isFlag(parameter) && isMultiple(parameter))
        report.error("wrong-value"_L1, Tr::tr("A flag cannot be multiple. Remove this."),
                     parameter["multiple"].range, field);
    for (const Node *value : oneOrMany(parameter["default"])) {
        if (const QString objection = objectionTo(*value, parameter); !objection.isEmpty())
            report.warn(unsuitableValueCode, objection, value->range, field);
    }
    if (const Result<QString> option = optionOf(parameter); !option)
        report.warn(
            option.error().code,
            Tr::tr("This parameter cannot be put into the command. %1").arg(option.error().message),
            *option.error().range, field);
}

void checkStep(const Step &step, Report &report)
{
    const Node &body = step.body();
    for (const auto &[key, field] :
         {std::pair("time-limit", Field::TimeLimit), {"no-output-timeout", Field::SilenceLimit}}) {
        if (body[key].isString() && !secondsOf(body[key]))
            report.error(
                "bad-duration"_L1,
                Tr::tr("Write seconds without quotes, or units in lower case, as in 1h 30m."),
                body[key].range, step.field(field));
        else if (contains(body[key].text, "ms"))
            report.warn("bad-duration"_L1, Tr::tr("Valohai reads ms as minutes."), body[key].range,
                        step.field(field));
    }
    if (!trimmed(body["image"].text).empty())
        warnOfInvalidImage(body["image"], step.field(Field::Image), report);
    if (body["runtime-config-preset"].hasValue() && !body["environment"].hasValue())
        report.error("missing-key"_L1, Tr::tr("A preset needs an environment beside it."),
                     body["runtime-config-preset"].range, step.field(Field::RentedMachine));
    if (const Node &condition = body["stop-condition"];
        !condition.text.empty() && !isExpression(condition.string()))
        report.error(
            "bad-expression"_L1,
            Tr::tr("This is no whole expression. Write one such as loss < 0.1 and epoch > 3."),
            condition.range);
    for (const Node *input : body["inputs"].items) {
        if (const Node &kept = (*input)["keep-directories"];
            kept.isString() && kept.text != "none" && kept.text != "suffix" && kept.text != "full")
            report.error("wrong-value"_L1, Tr::tr("Write none, suffix or full."), kept.range);
    }
    for (const Node *parameter : body["parameters"].items)
        checkParameter(step, *parameter, report);
    for (const Node *variable : body["environment-variables"].items) {
        if (const Node &value = (*variable)["default"];
            !findKeyLikeText(value.text, (*variable)["name"].text).empty())
            report.warn("key-like"_L1,
                        Tr::tr("This looks like a key or a password. Keep it out of the file, "
                               "among the project's variables."),
                        value.range, step.field(Field::Variable, (*variable)["name"].string()));
    }
}

void checkReference(const Node &name, const QStringList &steps, Report &report)
{
    if (name.isString() && !steps.contains(name.string()))
        report.error("unknown-step"_L1,
                     Tr::tr("There is no step of this name. %1")
                         .arg(didYouMean(name.string(), steps, Tr::tr("Add it, or name another."))),
                     name.range);
}

void checkPipeline(const Node &pipeline, const QStringList &steps, Report &report)
{
    static const QRegularExpression end(
        uR"(\A[^.]+\.(input|output|parameter|metadata|file|dependency|deployment|environment-variable)(\.|\z))"_s);
    for (const Node *node : pipeline["nodes"].items) {
        if (!(*node)["commit"].exists())
            checkReference((*node)["step"], steps, report);
    }
    for (const Node *edge : pipeline["edges"].items) {
        for (const Node *side :
             edge->isMap() ? QList{&(*edge)["source"], &(*edge)["target"]} : oneOrMany(*edge)) {
            if (!side->string().contains(end))
                report.error("bad-edge"_L1,
                             Tr::tr("An edge's end reads NODE.KIND.KEY, where KIND is input, "
                                    "output, parameter, metadata, file or the like."),
                             side->exists() ? side->range : edge->range);
        }
    }
}

void checkOtherItem(const Node &item, const QStringList &steps, Report &report)
{
    Report aside;
    const schema::Rule &rule = *description().each;
    schema::check(item, rule, aside);
    if (!item.entries.empty() && std::ranges::none_of(item.entries, [&](const yaml::Entry &entry) {
            return rule.key(entry.key->text);
        }))
        report.warn("unknown-item"_L1, Tr::tr("Valohai passes over an item of this kind."),
                    item.entries.front().key->range);
    checkReference(item["task"]["step"], steps, aside);
    checkPipeline(item[item["blueprint"].exists() ? "blueprint" : "pipeline"], steps, aside);
    report.addAsides(aside);
}

} // namespace

void checkFile(const yaml::Tree &tree, Report &report)
{
    const Node &root = tree.root();
    if (tree.documents().size() > 1) {
        const auto documents = tree.documents();
        const bool isOneEmpty = !documents[0]->hasValue() || !documents[1]->hasValue();
        const qsizetype marker =
            std::max<qsizetype>(tree.text().lastIndexOf("---", documents[1]->range.begin), 0);
        report.error("second-document"_L1,
                     isOneEmpty
                         ? Tr::tr("This --- makes the file two YAML documents, one of which is "
                                  "empty or only comments. Valohai reads just one: remove the ---.")
                         : Tr::tr("A second YAML document starts here, but the file is one list. "
                                  "Remove the ---."),
                     {marker, marker + 3});
        if (!root.hasValue())
            return;
    }
    if (!root.isList())
        return report.error("not-a-job"_L1,
                            Tr::tr("A valohai.yaml is a list. Start each step with \"- step:\", "
                                   "and indent its keys below that."),
                            root.children.empty() ? root.range : root.children.front()->range);

    const QList<Step> steps = Step::allOf(tree);
    QStringList names;
    for (const Step &step : steps)
        names << step.name();
    for (const Node *item : root.items) {
        if (!(*item)["step"].exists()) {
            checkOtherItem(*item, names, report);
            continue;
        }
        if (const yaml::Entry *entry = item->findEntry("step");
            !entry->value->hasValue() && item->entries.size() > 1) {
            report.error("step-indentation"_L1,
                         Tr::tr("This step is empty, since the keys below stand beside \"step\" "
                                "rather than under it. Indent them by two more spaces."),
                         entry->key->range);
            continue;
        }
        const Step step{item, 0,
                        std::max<qsizetype>(names.indexOf((*item)["step"]["name"].string()), 0)};
        schema::check(*item, *description().each, report, {step.index, 0});
        checkStep(step, report);
        if (step.body().isMap() && steps[step.index].item != item)
            report.warn("duplicate-name"_L1,
                        Tr::tr("A later step has this name, and takes the place of this one."),
                        step.body()["name"].range);
    }
}

} // namespace jobsmith::valohai
