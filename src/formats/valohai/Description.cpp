#include "formats/valohai/Description.h"

#include "core/Tr.h"

#include <QRegularExpression>

namespace jobsmith::valohai {
namespace {

using namespace schema;

const Rule textRule{Text};
const Rule flagRule{.types = Boolean, .offers = uncheckedFlag().offers};
const Rule textsRule{.types = Text | List, .each = &textRule};

Key needed(std::string_view name, const QString &help, Rule rule = textRule,
           std::optional<Field> field = {})
{
    return {name, help, std::move(rule), field, help.isEmpty() ? Tr::tr("Add it.") : help};
}

Rule choiceOf(std::vector<std::string_view> choices)
{
    return {.types = Text, .choices = std::move(choices)};
}

Rule shortText()
{
    return {.types = Text,
            .pattern = {[](std::string_view name) { return toQString(name).size() <= 64; },
                        Tr::tr("Use up to 64 characters.")}};
}

Rule parameterRule()
{
    return mapOf(
        {needed("name", Tr::tr("What the command calls it."), textRule, Field::Parameter),
         {"type", Tr::tr("string, unless it is set."),
          choiceOf({"string", "integer", "float", "flag"}), Field::ParameterType},
         {"default", Tr::tr("Its value, unless a run is given another."), {}, Field::Parameter},
         {"min",
          Tr::tr("The least value. YAML 1.1 needs a dot and a sign in 1.0e-5."),
          {Number},
          Field::ParameterMin},
         {"max", Tr::tr("The greatest value."), {Number}, Field::ParameterMax},
         {"choices", Tr::tr("The values that it may have."), {List}, Field::ParameterChoices},
         {"optional", Tr::tr("Whether it may be without a value."), flagRule,
          Field::ParameterOptional},
         {"description", {}, textRule, Field::ParameterHelp},
         {"pass-as", Tr::tr("How {parameters} spells it, with {name} and {v}."), textRule,
          Field::ParameterSpelling},
         {"pass-true-as", Tr::tr("How a flag that is on is spelt."), textRule},
         {"pass-false-as", Tr::tr("How a flag that is off is spelt."), textRule},
         {"multiple", Tr::tr("It has a list of values: each with the option, or all in one word."),
          choiceOf({"none", "repeat", "separate"})},
         {"multiple-separator", Tr::tr("Between the values of separate; by default a comma."),
          textRule},
         {"category", {}, textRule},
         {"widget", {}, {Text | Map}}});
}

Rule inputRule()
{
    return mapOf(
        {needed("name", Tr::tr("Its files are in /valohai/inputs/NAME."), shortText(),
                Field::Input),
         {"default",
          Tr::tr("An address, or a list of them. A bare datum:// is asked for at each run."),
          textsRule, Field::Input},
         {"description", {}, textRule, Field::InputHelp},
         {"optional", Tr::tr("Whether a run may be without it."), flagRule, Field::InputOptional},
         {"filename", Tr::tr("Another name for its file, if it has just one."), textRule},
         {"keep-directories",
          Tr::tr("none, suffix or full: how much of a store's path is kept."),
          {Text | Boolean}},
         {"download", {}, choiceOf({"always", "on-demand"})}});
}

Rule resourcesRule()
{
    static const Rule deviceCount{.types = Integer, .minimum = 1};
    const auto range = [](Field field) {
        return mapOf({{"min", {}, {Number}, field}, {"max", {}, {Number}, field}});
    };
    return mapOf(
        {{"cpu", Tr::tr("Cores."), range(Field::Cpu), Field::Cpu},
         {"memory", Tr::tr("A bare number of MB."), range(Field::MemoryMB), Field::MemoryMB},
         {"devices",
          Tr::tr("As in nvidia.com/gpu: 1."),
          {.types = Map, .each = &deviceCount},
          Field::Gpu}});
}

Rule stepRule()
{
    static const Rule parameter = parameterRule();
    static const Rule input = inputRule();
    static const Rule output = mapOf({needed("name", {}), {"description", {}, textRule}});
    static const Rule variable = mapOf({needed("name", {}, textRule, Field::Variable),
                                        {"default", {}, textRule, Field::Variable},
                                        {"optional", Tr::tr("True unless it is set."), flagRule},
                                        {"description", {}, textRule}});
    static const Rule mount{.types = Text | Map,
                            .pattern = {[](std::string_view text) {
                                            return text.starts_with('/') && contains(text, ":/");
                                        },
                                        Tr::tr("Write /from:/to, with both paths absolute.")},
                            .keys = {needed("source", {}),
                                     needed("destination", {}),
                                     {"type", {}, textRule},
                                     {"readonly", {}, flagRule},
                                     {"options", {}, {Map}}}};
    const auto listOf = [](const Rule &item) { return Rule{.types = List, .each = &item}; };
    return mapOf(
        {needed("name", Tr::tr("Pipelines and tasks refer to it."), textRule, Field::Name),
         needed("image", Tr::tr("The image to run."), {.types = Text, .holdsImage = true},
                Field::Image),
         needed("command",
                Tr::tr("Shell lines. {parameters} stands for all options, and "
                       "{parameter-value:NAME} for one value."),
                textsRule, Field::Commands),
         {"description", {}, textRule, Field::Description},
         {"environment", Tr::tr("The kind of machine on Valohai."), textRule, Field::RentedMachine},
         {"parameters", Tr::tr("Values that a run can change."), listOf(parameter),
          Field::Parameter},
         {"inputs", Tr::tr("Files that are fetched before the command starts."), listOf(input),
          Field::Input},
         {"outputs", Tr::tr("Describes what it writes to /valohai/outputs."), listOf(output)},
         {"environment-variables", Tr::tr("Their defaults must be text."), listOf(variable),
          Field::Variable},
         {"resources", Tr::tr("On Valohai, these matter only in Kubernetes environments."),
          resourcesRule()},
         {"time-limit", Tr::tr("Seconds, or as in 1h 30m."), {Integer | Text}, Field::TimeLimit},
         {"no-output-timeout",
          Tr::tr("How long it may print nothing."),
          {Integer | Text},
          Field::SilenceLimit},
         {"stop-condition", Tr::tr("An expression over its metadata, as in loss < 0.1."), textRule},
         {"mounts", {}, listOf(mount)},
         {"environment-variable-groups", {}, listOf(textRule)},
         {"cache-volumes", {}, listOf(textRule)},
         {"runtime-config-preset", {}, textRule},
         {"source-path", Tr::tr("What {source-path} stands for."), textRule},
         {"upload-store", {}, shortText()},
         {"category", {}, textRule},
         {"icon", {}, textRule}});
}

Rule endpointName()
{
    const auto matches = [](std::string_view name) {
        static const QRegularExpression pattern(uR"(\A[a-z][a-z0-9-]+\z)"_s);
        return toQString(name).contains(pattern);
    };
    return {.types = Text, .pattern = {matches, Tr::tr("Use lower-case letters, digits and -.")}};
}

} // namespace

const Rule &description()
{
    static const Rule node =
        openMapOf({needed("name", {}),
                   needed("type", {}, choiceOf({"execution", "task", "deployment"})),
                   {"step", {}, textRule},
                   {"task", {}, textRule}});
    static const Rule pipeline = mapOf({needed("name", {}),
                                        needed("nodes", {}, {.types = List, .each = &node}),
                                        needed("edges", {}, {List}),
                                        {"parameters", {}, {List}},
                                        {"reuse-executions", {}, flagRule}});
    static const Rule item =
        openMapOf({{"step", Tr::tr("One command in one image."), stepRule()},
                   {"pipeline", Tr::tr("Steps that feed each other."), pipeline},
                   {"blueprint", {}, pipeline},
                   {"task", Tr::tr("A sweep over a step's parameters."),
                    openMapOf({needed("name", {}), needed("step", {})})},
                   {"endpoint", Tr::tr("A server for a model."),
                    openMapOf({needed("name", {}, endpointName()), needed("image", {})})},
                   {"deployment", {}}});
    static const Rule file{.types = List, .each = &item};
    return file;
}

} // namespace jobsmith::valohai
