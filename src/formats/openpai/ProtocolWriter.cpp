#include "formats/openpai/ProtocolWriter.h"

#include "core/Shell.h"
#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/openpai/OpenPaiFormat.h"
#include "formats/openpai/Tags.h"
#include "yaml/BlockStyle.h"

#include <QRegularExpression>

#include <cmath>

namespace jobsmith::openpai {
namespace {

using yaml::Value;

constexpr qint64 standInRetries = 3;

class ProtocolWriter
{
public:
    explicit ProtocolWriter(const Original &original)
        : m_original(original)
        , m_job(original.job())
    {
    }

    Result<Conversion> write();

private:
    TaskContext contextOf(qsizetype own) const;
    Result<Value> writeRole(qsizetype index, const Launch &launch);
    Value writeResources(const Role &role);
    Value writeCompletion(const Role &role);
    QString imageName(const QString &image);
    QString spellSecret(const QString &deferredKey, const QString &value);
    QString spellParameter(const QString &name, const QString &value);

    const Original &m_original;
    const Job &m_job;
    QStringList m_roleNames;
    QStringList m_images;
    bool m_isGang = true;
    QMap<QString, QString> m_secretKeys; ///< By the key of the deferred value.
    Value m_secrets = Value::map({});
    QMap<QString, QString> m_parameterKeys; ///< By their original names.
    Value m_parameters = Value::map({});
    QStringList m_missingSecrets;
    Notes m_notes;
};

Result<Conversion> ProtocolWriter::write()
{
    static const QRegularExpression notInRole(u"^[^a-z]+|[^a-z0-9]"_s);
    static const QRegularExpression notInName(u"[^A-Za-z0-9_-]"_s);
    m_roleNames = legalRoleNames(
        m_job,
        [](const QString &name) {
            const QString legal = name.toLower().remove(notInRole);
            return legal.isEmpty() ? u"role"_s : legal;
        },
        m_notes);
    const Result<QList<Launch>> launches =
        launchesOf(m_original, std::bind_front(&ProtocolWriter::contextOf, this));
    if (!launches)
        return fail(launches.error());

    // Only the tasks of a gang learn each other's addresses.
    m_isGang = m_job.taskCount() == 1
                   ? m_job.roles.first().taskRetries == 0
                   : m_job.isGang || std::ranges::any_of(*launches, [](const Launch &launch) {
                         return launch.environment.values().join(u' ').contains("PAI_HOST_IP_"_L1);
                     });
    if (m_job.taskCount() > 1 && m_isGang != m_job.isGang)
        m_notes << Tr::tr("All tasks start together, since they need each other's addresses.");

    Value roles = Value::map({});
    for (qsizetype index = 0; index < m_job.roles.size(); ++index) {
        const Result<Value> role = writeRole(index, launches->at(index));
        if (!role)
            return fail(role.error());
        roles.add(m_roleNames[index].toStdString(), *role);
    }

    const QString name = QString(m_job.name).replace(notInName, u"-"_s);
    if (name != m_job.name)
        m_notes << Tr::tr("The job is called %1.").arg(name);
    Value root = Value::map({{"protocolVersion", Value::integer(2)},
                             {"name", Value::string(name)},
                             {"type", Value::string(u"job"_s)}});
    if (m_job.retries > 0)
        root["jobRetryCount"] = Value::integer(m_job.retries);
    for (const QString &image : std::as_const(m_images))
        root["prerequisites"].append(Value::stringMap(
            {{"type", u"dockerimage"_s}, {"name", imageName(image)}, {"uri", image}}));
    if (!m_parameters.keys.empty())
        root["parameters"] = m_parameters;
    root["taskRoles"] = roles;
    if (!m_job.queue.isEmpty())
        root["defaults"]["virtualCluster"] = Value::string(m_job.queue);
    if (!m_isGang)
        root["extras"]["gangAllocation"] = Value::plain("false");
    if (!m_secrets.keys.empty())
        root["secrets"] = m_secrets;
    noteLeftOut(m_notes, m_job.allClusterFeatures());

    return written(root, yaml::jsYaml3).map([&](const yaml::Tree &tree) {
        return Conversion{JobFile::read(tree.text(), &format()), m_notes, m_missingSecrets};
    });
}

TaskContext ProtocolWriter::contextOf(qsizetype own) const
{
    const auto variable = [](const QString &name) {
        return deferredExpansion(u"${PAI_%1}"_s.arg(name));
    };
    TaskContext context{.user = m_original.user,
                        .self = {own, 0, variable(u"CURRENT_CONTAINER_IP"_s), {}},
                        .indexVariable = u"PAI_CURRENT_TASK_ROLE_CURRENT_TASK_INDEX"_s,
                        .keepsParameters = true};
    for (qsizetype role = 0; role < m_job.roles.size(); ++role) {
        for (qint64 index = 0; index < m_job.roles[role].taskCount(); ++index) {
            const QString id = u"%1_%2"_s.arg(m_roleNames[role]).arg(index);
            context.tasks.append({role, index, variable("HOST_IP_"_L1 + id), {}});
            for (const Port &port : m_original.runtime().ports(m_job.roles[role]))
                context.tasks.last().ports.append(
                    {port.label, {variable(u"PORT_LIST_%1_%2"_s.arg(id, port.label))}});
        }
    }
    return context;
}

Result<Value> ProtocolWriter::writeRole(qsizetype index, const Launch &launch)
{
    const Role &role = m_job.roles[index];
    QStringList texts = launch.environment.values() << launch.script;
    for (const LaunchFile &file : launch.files)
        texts << file.content;
    if (texts.join(u' ').contains("<%"_L1))
        return refuseConversion(Tr::tr("The commands or variables of %1 hold <%, which OpenPAI "
                                       "would take for a tag. Spell it in another way.")
                                    .arg(role.name));
    if (role.taskCount() == 0)
        return refuseConversion(
            Tr::tr("The task %1 has no replicas. Give it one, or remove it.").arg(role.name));
    m_notes << launch.notes;
    if (!launch.folders().isEmpty())
        m_notes << Tr::tr(
                       "The commands first make %1, which the image's user must be allowed to do.")
                       .arg(launch.folders().join(u", "));

    const SecretSpelling spell = [&](const QString &deferredKey) {
        return spellSecret(deferredKey, launch.secrets[deferredKey]);
    };
    QStringList commands = setupLines(launch, launch.environment, spell);
    if (!launch.stopsAtErrors)
        commands << u"set +euo pipefail"_s;
    commands << resolvedScript(launch.script, spell).trimmed();
    for (QString &command : commands)
        command = withParameters(command, [&](const QString &name) {
            return spellParameter(name, launch.parameters[name]);
        });

    Value written = Value::map({{"instances", Value::integer(role.taskCount())},
                                {"dockerImage", Value::string(imageName(role.image))},
                                {"completion", writeCompletion(role)},
                                {"resourcePerInstance", writeResources(role)}});
    if (role.shmMB)
        written["extraContainerOptions"]["shmMB"] = Value::integer(*role.shmMB);
    if (role.taskRetries != 0 && m_isGang)
        m_notes.addLoss(
            m_original.field(Field::TaskRetries, index),
            Tr::tr("A failed task of %1 is not started again on its own: OpenPAI does that "
                   "only outside a gang.")
                .arg(role.name));
    else if (role.taskRetries != 0)
        written["taskRetryCount"] =
            Value::integer(role.taskRetries < 0 ? standInRetries : role.taskRetries);
    if (role.taskRetries < 0 && !m_isGang)
        m_notes << Tr::tr("A task of %1 is retried %2 times rather than without end.")
                       .arg(role.name)
                       .arg(standInRetries);
    written["commands"] = Value::strings(commands);
    return written;
}

Value ProtocolWriter::writeResources(const Role &role)
{
    const qint64 cpus = role.cpu > 0 ? qint64(std::ceil(*role.cpu)) : standInCpus;
    // OpenPAI ends a task at the memory that it asks for.
    const qint64 asLimit = std::max(role.memoryMB, role.memoryLimitMB).value_or(0);
    const qint64 memoryMB = asLimit > 0 ? asLimit : standInMemoryMB;
    if (role.cpu != double(cpus))
        m_notes << (role.cpu > 0 ? Tr::tr("%1 gets cpu: %2, since OpenPAI grants whole CPUs.")
                                 : Tr::tr("%1 names no CPUs, so it gets the placeholder cpu: %2."))
                       .arg(role.name, QString::number(cpus));
    if (asLimit > 0 && role.memoryMB != memoryMB)
        m_notes << Tr::tr(
                       "%1 gets memoryMB: %2, its limit, since OpenPAI has no request below that.")
                       .arg(role.name)
                       .arg(memoryMB);
    else if (role.memoryMB != memoryMB)
        m_notes << Tr::tr("%1 names no memory, so it gets the placeholder memoryMB: %2, which is "
                          "also its limit.")
                       .arg(role.name)
                       .arg(memoryMB);
    const Amounts asked = role.placement
                              ? role.placement->requests
                              : Amounts{{role.accelerator, double(role.gpu.value_or(0))}};
    for (const QString &name : asked.keys().filter(u"/"_s)) {
        if (name != usualAccelerator && asked[name] > 0)
            m_notes << (name == acceleratorIn(asked.keys())
                            ? Tr::tr("%1 becomes GPUs of whichever kind the cluster has.")
                            : Tr::tr("The request for %1 is left out."))
                           .arg(name);
    }

    Value resources = Value::map({{"gpu", Value::integer(role.gpu.value_or(0))},
                                  {"cpu", Value::integer(cpus)},
                                  {"memoryMB", Value::integer(memoryMB)}});
    for (const Port &port : m_original.runtime().ports(role))
        resources["ports"][port.label.toStdString()] = Value::integer(port.count);
    return resources;
}

Value ProtocolWriter::writeCompletion(const Role &role)
{
    std::optional<qint64> failures = role.completion.failures;
    const qint64 least = std::max(role.completion.leastSuccesses,
                                  m_job.leastSuccesses - (m_job.taskCount() - role.taskCount()));
    if (!failures && least > 0) {
        failures = role.taskCount() - least + 1;
        if (m_job.taskCount() > 1)
            m_notes << Tr::tr("The job ends as soon as too few tasks of %1 can succeed, rather "
                              "than when all have ended.")
                           .arg(role.name);
    }
    return Value::map(
        {{"minFailedInstances", Value::integer(failures.value_or(-1))},
         {"minSucceededInstances", Value::integer(role.completion.successes.value_or(-1))}});
}

QString ProtocolWriter::imageName(const QString &image)
{
    if (!m_images.contains(image))
        m_images << image;
    return u"image%1"_s.arg(m_images.indexOf(image) + 1);
}

QString ProtocolWriter::spellParameter(const QString &name, const QString &value)
{
    if (!m_parameterKeys.contains(name)) {
        const QString key = *m_parameterKeys.insert(
            name, freeName(withWordCharacters(name), m_parameterKeys.values()));
        m_parameters.add(key.toStdString(), Value::string(value));
    }
    return toQString(spellTag("$parameters." + m_parameterKeys[name].toStdString()));
}

/// For use between double quotes. OpenPAI puts a secret into the script as it is, but for escaping
/// it as HTML, so one with special characters travels in base64.
QString ProtocolWriter::spellSecret(const QString &deferredKey, const QString &value)
{
    const bool isMissing = value == toQString(secretMask);
    const bool isPlain = isMissing || shellWord(value) == value;
    if (!m_secretKeys.contains(deferredKey)) {
        const QString key = *m_secretKeys.insert(
            deferredKey, freeName(withWordCharacters(deferredKey), m_secretKeys.values()));
        m_secrets.add(
            key.toStdString(),
            Value::string(isPlain ? value : QString::fromLatin1(value.toUtf8().toBase64())));
        if (value.endsWith(u'\n'))
            m_notes << Tr::tr("The secret %1 arrives without its last line break.").arg(key);
        if (isMissing) {
            m_missingSecrets << key;
            m_notes << Tr::tr("The secret %1 has no value, since its Secret is not in this file. "
                              "Enter one.")
                           .arg(key);
        }
    }
    const QString tag = toQString(spellTag("$secrets." + m_secretKeys[deferredKey].toStdString()));
    return isPlain ? tag : u"$(echo %1 | base64 -d)"_s.arg(tag);
}

} // namespace

Result<Conversion> writeProtocol(const Original &original)
{
    return ProtocolWriter(original).write();
}

} // namespace jobsmith::openpai
