#include "formats/valohai/StepWriter.h"

#include "core/Shell.h"
#include "core/Tr.h"
#include "formats/valohai/Command.h"
#include "formats/valohai/Python.h"
#include "formats/valohai/ValohaiFormat.h"
#include "yaml/BlockStyle.h"

namespace jobsmith::valohai {
namespace {

using yaml::Value;

constexpr auto indexVariable = "task_index"_L1;

TaskContext contextOf(const Original &original, bool keepsParameters)
{
    TaskContext context{
        .user = original.user, .indexVariable = indexVariable, .keepsParameters = keepsParameters};
    int nextPort = firstFixedPort;
    for (qsizetype role = 0; role < original.job().roles.size(); ++role) {
        const QList<PortNumbers> ports =
            fixedPorts(original.runtime().ports(original.job().roles[role]), nextPort);
        for (qint64 index = 0; index < original.job().roles[role].taskCount(); ++index)
            context.tasks.append({role, index, u"127.0.0.1"_s, ports});
    }
    return context;
}

/// Of the variables that name all tasks, each launch has only those that its commands name.
Result<QList<Launch>> stepLaunchesOf(const Original &original, bool keepsParameters)
{
    static const QRegularExpression names(uR"([A-Za-z_]\w*)"_s);
    TaskContext context = contextOf(original, keepsParameters);
    const Environment shared = original.runtime().sharedVariables(original.job(), context);
    context.hasSharedVariables = !shared.isEmpty();
    const auto contextOfRole = [&](qsizetype role) {
        TaskContext own = context;
        const auto first =
            std::ranges::find(std::as_const(context.tasks), role, &TaskAddress::role);
        own.self =
            first == context.tasks.cend() ? TaskAddress{role, 0, u"127.0.0.1"_s, {}} : *first;
        return own;
    };
    return launchesOf(original, contextOfRole).map([&](QList<Launch> launches) {
        for (Launch &launch : launches) {
            const QString script = runLines(launch, std::identity(), true).join(u'\n');
            for (const QRegularExpressionMatch &name : names.globalMatch(script)) {
                if (shared.contains(name.captured()))
                    launch.environment.insert(name.captured(), shared[name.captured()]);
            }
        }
        return launches;
    });
}

/// With the type that makes Valohai print it as it was.
Value parameterOf(const QString &name, const QString &text)
{
    const std::string plain = text.toStdString();
    const yaml::Node read{.scalar = yaml::pyYaml(plain), .text = plain};
    const bool isNumber = read.number() && printed(read) == text;
    Value parameter = Value::stringMap({{"name", name},
                                        {"type", !isNumber       ? u"string"_s
                                                 : isFloat(read) ? u"float"_s
                                                                 : u"integer"_s}});
    parameter["default"] = isNumber ? Value::plain(plain) : Value::string(text);
    return parameter;
}

QString variableOf(const QString &secret)
{
    return "SECRET_"_L1 + withWordCharacters(secret);
}

/// Declares the variables that are plain text, and returns the lines of the command.
QStringList writeCommand(const Original &original, const Launch &launch, Value &step)
{
    const SecretSpelling spell = [](const QString &key) { return u"${%1}"_s.arg(variableOf(key)); };
    const QStringList running = runLines(launch, spell, true);
    const QString script = running.join(u'\n');
    const QString prefix = original.runtime().variablePrefix();
    Environment computed;
    for (const auto &[name, value] : launch.environment.asKeyValueRange()) {
        // Variables about the original cluster are kept only where a command needs them.
        if (!script.contains(name)
            && (name.startsWith(prefix) || name.startsWith("FC_"_L1)
                || name.startsWith("NVIDIA_"_L1)))
            continue;
        if (hasDeferredValues(value))
            computed.insert(name, value);
        else
            step["environment-variables"].append(
                Value::stringMap({{"name", name}, {"default", value}}));
    }
    for (const QString &key : launch.secrets.keys())
        step["environment-variables"].append(Value::map(
            {{"name", Value::string(variableOf(key))}, {"optional", Value::plain("false")}}));

    QStringList lines = setupLines(launch, computed, spell) + running;
    if (const QString folder = original.runtime().workFolderVariable();
        !folder.isEmpty() && script.contains(folder))
        lines.prepend(uR"(export %1="$PWD")"_s.arg(folder));
    if (lines.join(u' ').contains(indexVariable))
        lines.prepend(u"%1=${VH_DIST_MEMBER_INDEX:-0}"_s.arg(indexVariable));
    if (!launch.stopsAtErrors)
        lines.prepend(u"set +e"_s);
    lines.removeAll(QString());
    return lines;
}

Value writeResources(const Role &role)
{
    Value resources;
    const auto put = [&](const char *name, std::optional<double> share,
                         std::optional<double> limit) {
        const auto number = [](double amount) {
            return Value::plain(
                QString::number(amount, 'f', QLocale::FloatingPointShortest).toStdString());
        };
        if (share > 0 && share != limit)
            resources[name]["min"] = number(*share);
        if (limit > 0)
            resources[name]["max"] = number(*limit);
    };
    put("cpu", role.cpu, role.cpuLimit);
    put("memory", role.memoryMB, role.memoryLimitMB);
    if (role.gpu > 0)
        resources["devices"][role.acceleratorOrUsual().toStdString()] = Value::integer(*role.gpu);
    return resources;
}

Notes lossesOf(const Original &original, const QList<Launch> &launches)
{
    const Job &job = original.job();
    Notes notes{{Tr::tr("A step runs in its project's environment unless you name one. Its "
                        "resources count only where that is Kubernetes."),
                 Tr::tr("Of the %1_* variables, only those that the commands name are set.")
                     .arg(original.runtime().variablePrefix())}};
    QList<Loss> lost = job.allClusterFeatures();
    if (job.roles.size() > 1)
        notes << Tr::tr("Each role becomes a step of its own. They do not start together, and "
                        "cannot reach each other.");
    for (qsizetype index = 0; index < launches.size(); ++index) {
        const Role &role = job.roles[index];
        notes << launches[index].notes;
        if (role.taskCount() > 1)
            notes.addLoss(original.field(Field::Instances, index),
                          Tr::tr("%1 runs as one instance instead of %2.")
                              .arg(role.name)
                              .arg(role.taskCount()));
        for (const QString &key : launches[index].secrets.keys())
            notes << Tr::tr(
                         "The secret %1 is not written. Define %2 among the project's variables.")
                         .arg(key, variableOf(key));
        const QList<std::pair<bool, Loss>> features{
            {job.retries != 0, {Tr::tr("retries"), original.field(Field::Retries)}},
            {role.taskRetries != 0, {Tr::tr("retries"), original.field(Field::TaskRetries, index)}},
            {job.taskCount() > 1, {Tr::tr("the completion policy")}},
            {!role.ports.isEmpty(), {Tr::tr("ports"), original.field(Field::Port, index)}},
            {role.shmMB.has_value(),
             {Tr::tr("shared memory"), original.field(Field::ShmMB, index)}},
            {!job.queue.isEmpty(), {Tr::tr("the queue"), original.field(Field::Queue)}},
            {launches[index].login.has_value(),
             {Tr::tr("the registry login"), original.field(Field::RegistryUser, index)}}};
        for (const auto &[isUsed, feature] : features) {
            if (isUsed)
                lost << feature;
        }
    }
    noteLeftOut(notes, lost);
    return notes;
}

/// Fails if Valohai would not build the commands that were meant.
Result<Conversion> writeWith(const Original &original, bool keepsParameters)
{
    const Job &job = original.job();
    const Result<QList<Launch>> launches = stepLaunchesOf(original, keepsParameters);
    if (!launches)
        return fail(launches.error());
    Value steps;
    QStringList meant;
    for (qsizetype index = 0; index < launches->size(); ++index) {
        const Launch &launch = launches->at(index);
        const Role &role = job.roles[index];
        Value step = Value::stringMap(
            {{"name", job.roles.size() == 1 ? job.name : job.name + u'-' + role.name},
             {"image", role.image},
             {"command", {}}});
        QStringList lines = writeCommand(original, launch, step);
        QStringList filled;
        for (QString &line : lines) {
            filled << withParameters(line, [&](const QString &name) {
                          return launch.parameters[name];
                      }).trimmed();
            line = withParameters(line, [](const QString &name) {
                       return u"{parameter-value:%1}"_s.arg(name);
                   }).trimmed();
        }
        meant << scriptOf(filled);
        step["command"] = Value::strings(lines);
        for (const auto &[name, text] : launch.parameters.asKeyValueRange())
            step["parameters"].append(parameterOf(name, text));
        if (const Value resources = writeResources(role); resources.isCollection())
            step["resources"] = resources;
        steps.append(Value::map({{"step", step}}));
    }
    return written(steps, yaml::pyYaml).and_then([&](const yaml::Tree &tree) -> Result<Conversion> {
        const JobFile file = JobFile::read(tree.text(), &format());
        if (!std::ranges::equal(file.jobs(), meant, {},
                                [](const Job &step) { return step.roles.first().script; }))
            return refuseConversion(Tr::tr("Its commands hold {params} or {parameters}, which "
                                           "Valohai would fill in. Rename that."));
        return Conversion{file, lossesOf(original, *launches)};
    });
}

} // namespace

Result<Conversion> writeSteps(const Original &original)
{
    // An earlier brace on its line hides a placeholder. The values are then fixed in the text.
    const Result<Conversion> made = writeWith(original, true);
    return made ? made : writeWith(original, false);
}

} // namespace jobsmith::valohai
