#include "formats/openpai/v1/Converter.h"

#include "core/Tr.h"
#include "formats/JobFile.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/Protocol.h"
#include "formats/openpai/RoleEditing.h"
#include "formats/openpai/v1/RoleConverter.h"
#include "formats/openpai/v1/Setup.h"
#include "yaml/BlockStyle.h"

#include <QRegularExpression>

namespace jobsmith::openpai::v1 {
namespace {

using yaml::Node;
using yaml::Path;
using yaml::Value;

// Version 2 has no count that means "for ever".
constexpr qint64 endlessRetries = 10'000;

// Each role gets the old names of all others, so the text grows with the square of this.
constexpr size_t mostOldRoles = 200;

class Converter
{
public:
    explicit Converter(const LenientJson &old)
        : m_old(old)
        , m_job(old.tree.root(), {}, m_report, m_destinations)
    {
    }

    Result<Import> run(const QByteArray &original);

private:
    Value convertName();
    Value convertPrerequisites();
    void convertEnvironment();
    void nameRoles(std::span<const Node *const> roles);
    Value convertRoles(std::span<const Node *const> roles);
    Value convertRetries();

    Value convertJob();

    const LenientJson &m_old;
    Report m_report;
    Destinations m_destinations;
    OldObject m_job;
    Setup m_setup;
    QStringList m_roleNames;
    Value m_deployed = Value::map({}); ///< The commands around those of each role.
    bool m_restartsAfterSuccess = false;
};

Value Converter::convertName()
{
    static const QRegularExpression forbidden(uR"([^\w-]+)"_s);
    const QString old = m_job.requiredText("jobName", {"name"});
    const QString name = old.trimmed().replace(forbidden, u"-"_s).left(255);
    if (name != old)
        m_job.note(
            "v1-renamed"_L1, "jobName",
            Tr::tr("The job is now called \"%1\": names take letters, digits, _ and -.").arg(name));
    return Value::string(name);
}

Value Converter::convertPrerequisites()
{
    Value all = Value::list(
        {Value::stringMap({{"name", u"image"_s},
                           {"type", u"dockerimage"_s},
                           {"uri", m_job.requiredText("image", {"prerequisites", 0}).trimmed()}})});
    const auto add = [&](std::string_view key, const QString &type) {
        const QString address =
            folderAddress(m_job.text(key, {"prerequisites", std::ssize(all.items)}));
        if (address.isEmpty())
            return false;
        all.items.push_back(Value::stringMap({{"name", type}, {"type", type}}));
        all.items.back().add("uri", type == "data"_L1 ? Value::strings({address})
                                                      : Value::string(address));
        return true;
    };
    m_setup.hasData = add("dataDir", u"data"_s);
    m_setup.hasOutput = add("outputDir", u"output"_s);
    m_setup.hasCode = add("codeDir", u"script"_s);
    if (const qsizetype use = m_old.tree.text().indexOf("PAI_DEFAULT_FS_URI"); use >= 0)
        m_report.warn("v1-hdfs"_L1,
                      Tr::tr("Version 2 leaves $PAI_DEFAULT_FS_URI empty. Put your HDFS address, "
                             "such as hdfs://HOST:9000, into the parameter \"hdfs\"."),
                      {use, use});
    if (m_setup.hasCode)
        m_job.note(
            "v1-hdfs"_L1, "codeDir",
            Tr::tr("Each task now fetches the code into its work folder itself, so the image "
                   "needs the hdfs program."));
    if (!m_job.text("authFile", {"prerequisites", 0}).isEmpty())
        m_job.note("v1-dropped"_L1, "authFile",
                   Tr::tr("Version 2 reads no login from HDFS. Give the image a registry user and "
                          "password."));
    return all;
}

void Converter::convertEnvironment()
{
    const Node &variables = m_job.take("jobEnvs", {"deployments"});
    if (variables.hasValue() && !variables.isMap())
        m_job.refuse("jobEnvs", Tr::tr("\"jobEnvs\" must be an object."));
    for (const auto &[name, value] : variables.entries) {
        m_destinations[name->range.begin] = {"deployments"};
        if (identifierPattern().matches(name->text) && value->isScalar())
            m_setup.environment.append({toQString(name->text), value->string()});
        else
            m_report.warn("v1-dropped"_L1,
                          Tr::tr("\"%1\" is left out: a shell cannot have it as a variable.")
                              .arg(name->string()),
                          name->range);
    }
}

/// Names that work stay, even if an earlier role would turn into one of them.
void Converter::nameRoles(std::span<const Node *const> roles)
{
    QStringList &taken = m_setup.oldRoles;
    for (const Node *role : roles)
        taken.append((*role)["name"].string());
    for (const QString &old : std::as_const(taken)) {
        const bool stays = startableName(old, m_roleNames) == old;
        m_roleNames.append(stays ? old : startableName(old, taken + m_roleNames));
        if (!stays && !m_roleNames.contains(old))
            m_setup.oldNames.insert(m_roleNames.last(), old);
    }
}

Value Converter::convertRoles(std::span<const Node *const> roles)
{
    QList<std::pair<QRegularExpression, QString>> renames;
    for (const auto &[to, from] : m_setup.oldNames.asKeyValueRange())
        renames.append({roleInVariables(from, m_setup.oldNames.values()), to});
    Value all = Value::map({});
    for (size_t index = 0; index < roles.size(); ++index) {
        const QString &name = m_roleNames[qsizetype(index)];
        OldObject role = m_job.inner(*roles[index], {"taskRoles", name.toStdString()});
        if (const QString old = role.requiredText("name"); old != name)
            role.note("v1-renamed"_L1, "name",
                      Tr::tr("The role \"%1\" is now \"%2\": version 2 can start only names of "
                             "lower-case letters and digits, each used once.")
                          .arg(old, name));
        Value body = convertSettings(role);
        for (const auto &[type, isThere] : {std::pair{"data", m_setup.hasData},
                                            {"script", m_setup.hasCode},
                                            {"output", m_setup.hasOutput}}) {
            if (isThere)
                body.add(type, Value::string(std::string_view(type)));
        }
        QString command = role.requiredText("command", role.home() / "commands").trimmed();
        for (const auto &[pattern, to] : std::as_const(renames))
            command.replace(pattern, to);
        body.add("commands", Value::strings({withoutTags(command)}));
        all.add(name.toStdString(), std::move(body));
        role.noteUnknownKeys();

        Value around = Value::map({{"preCommands", Value::strings(m_setup.commandsFor(name))}});
        const bool endsTheJob =
            role.integer("minSucceededTaskCount") == 1
            || (roles.size() == 1 && role.integer("taskNumber").value_or(1) == 1);
        if (m_restartsAfterSuccess && endsTheJob)
            around.add("postCommands", Value::strings({u"exit 1"_s}));
        m_deployed.add(name.toStdString(), std::move(around));
    }
    return all;
}

Value Converter::convertRetries()
{
    const qint64 count = m_job.integer("retryCount", {"jobRetryCount"}).value_or(0);
    m_restartsAfterSuccess = count == -2;
    if (count < 0) {
        QString message = Tr::tr("Version 2 cannot retry for ever, so the job is retried %1 times.")
                              .arg(endlessRetries);
        if (m_restartsAfterSuccess)
            message += Tr::tr(" Where one task's success ends the job, it now exits with 1, to be "
                              "started again. Other successes are final.");
        m_job.note("v1-retries"_L1, "retryCount", message);
    }
    return Value::integer(count < 0 ? endlessRetries : count);
}

Value Converter::convertJob()
{
    Value job = Value::map({{"protocolVersion", Value::integer(2)},
                            {"name", convertName()},
                            {"type", Value::string(u"job"_s)},
                            {"jobRetryCount", convertRetries()},
                            {"prerequisites", convertPrerequisites()}});
    Value parameters = Value::map({});
    m_setup.usesHdfs = m_setup.hasData || m_setup.hasCode || m_setup.hasOutput
                       || m_old.tree.text().contains("PAI_DEFAULT_FS_URI")
                       || m_old.tree.text().contains("PAI_OUTPUT_DIR");
    if (m_setup.usesHdfs)
        parameters.add(std::string(hdfsParameter), Value::string(QString()));
    if (m_old.tree.text().contains("<%"))
        parameters.add(std::string(tagOpeningParameter), Value::string(u"<%"_s));
    if (!parameters.items.empty())
        job.add("parameters", parameters);

    auto oldRoles = m_job.objects("taskRoles", {"taskRoles"});
    if (oldRoles.empty() || oldRoles.size() > mostOldRoles) {
        m_job.refuse("taskRoles",
                     Tr::tr("\"taskRoles\" needs from 1 to %1 roles.").arg(mostOldRoles));
        oldRoles = {};
    }
    convertEnvironment();
    nameRoles(oldRoles);
    job.add("taskRoles", convertRoles(oldRoles));

    Value defaults = Value::stringMap({{"deployment", u"v1"_s}});
    if (const QString queue = m_job.text("virtualCluster", {"defaults", "virtualCluster"});
        !queue.isEmpty())
        defaults.add("virtualCluster", Value::string(queue));
    job.add("defaults", defaults);
    if (const Node &extras = m_job.take("extras", {"extras"}); !extras.entries.empty())
        job.add("extras", yaml::styleless(extras));
    job.add(
        "deployments",
        Value::list({Value::map({{"name", Value::string(u"v1"_s)}, {"taskRoles", m_deployed}})}));

    if (!m_job.text("gpuType").isEmpty())
        m_job.note("v1-dropped"_L1, "gpuType",
                   Tr::tr("\"gpuType\" is left out. Choose a SKU type for each role instead."));
    m_job.note("v1-setup"_L1, "jobName",
               Tr::tr("The deployment \"v1\" sets the variables that version 2 no longer does, and "
                      "lets commands go on after a failure, as they used to."));
    m_job.noteUnknownKeys();
    return job;
}

Result<Import> Converter::run(const QByteArray &original)
{
    const Value job = convertJob();
    const QList<Diagnostic> report = m_report.diagnostics(viewOf(original));
    if (const auto error = std::ranges::find_if(report, &Diagnostic::isError);
        error != report.end())
        return fail(error->code, error->message, error->range);
    return yaml::written(job, yaml::jsYaml3).map([&](const yaml::Tree &tree) {
        const auto isRoutine = [](const Diagnostic &note) {
            return note.code == "v1-setup"_L1 || note.code == "v1-renamed"_L1;
        };
        return Import{withComments(tree, m_old, m_destinations), report,
                      !std::ranges::all_of(report, isRoutine)};
    });
}

bool recognizesOldJob(const QByteArray &text)
{
    static const QRegularExpression opening(uR"(\A(?>\s+|//.*|/\*[\s\S]*?\*/)*+\{)"_s);
    // In version 2 the roles are a map.
    static const QRegularExpression listOfRoles(
        uR"("taskRoles"\s*:\s*[\[/]|\A(?![\s\S]*"taskRoles"))"_s);
    return (text.contains("\"jobName\"") || text.contains("\"taskNumber\""))
           && QString::fromUtf8(text).contains(opening)
           && QString::fromUtf8(text).contains(listOfRoles);
}

Result<Import> convertOldJob(const QByteArray &text)
{
    if (text.size() > maxJobFileBytes)
        return fail(fileTooLarge());
    return LenientJson::parse(text).and_then(
        [&](const LenientJson &old) { return Converter(old).run(text); });
}

} // namespace

const Importer &importer()
{
    static const Importer instance{u"openpai-v1"_s, Tr::tr("an old JSON job (OpenPAI v1)"),
                                   recognizesOldJob, convertOldJob};
    return instance;
}

} // namespace jobsmith::openpai::v1
