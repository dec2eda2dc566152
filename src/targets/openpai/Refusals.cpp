#include "targets/openpai/Refusals.h"

#include "core/Tr.h"
#include "formats/FieldPath.h"
#include "formats/yamlfile/YamlFile.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

constexpr auto refusedCode = "refused"_L1;

/// A refusal that is known by its words.
struct KnownRefusal
{
    /// Searched in "CODE: message". A group named `role` says whose field is meant.
    const char16_t *pattern;
    QString advice; ///< With \1 and so on for the pattern's groups.
    std::optional<Field> field = {};
    yaml::Path place = {};
};

QList<KnownRefusal> knownRefusals()
{
    const yaml::Path hived{"extras", "hivedScheduler"};
    return {
        {uR"(Job requests (\d+) SKUs, exceeds maximum (\d+) SKUs in VC (.+)\.)",
         Tr::tr("The job needs \\1 SKUs, and the virtual cluster \"\\3\" has \\2. Ask for fewer "
                "instances or resources, or choose another virtual cluster."),
         Field::Instances},
        {uR"(Taskrole (?<role>\S+) requests \d+ (\w+), but SKU does not configure)",
         Tr::tr("The role \\1 asks for a resource that its SKU lacks: \\2. Choose a SKU type that "
                "has it, and check the virtual cluster's name."),
         Field::SkuType},
        {uR"(Taskrole (?<role>\S+) has skuType (.+), VC (.+) only allows (.*)\.)",
         Tr::tr("The virtual cluster \"\\3\" has no SKU \\2. Choose one of these for the role \\1: "
                "\\4."),
         Field::SkuType},
        {uR"(Cannot read propert(y 'gpu' of undefined|ies of undefined \(reading 'gpu')|unknown skuType)",
         Tr::tr("The cluster does not know a SKU type of this job. Choose one that it offers."),
         Field::SkuType},
        {uR"(Taskrole (\S+) does not exist)",
         Tr::tr(
             "The hived settings name a role \"\\1\" that the job does not have. Remove or rename "
             "that entry."),
         {},
         hived / "taskRoles"},
        {uR"(Prerequisite (.+) does not exist)",
         Tr::tr("No prerequisite is named \"\\1\". Add it, or correct the name."),
         {},
         {"prerequisites"}},
        {uR"(is not allowed to do operation in (.+))",
         Tr::tr(
             "The virtual cluster \"\\1\" does not exist, or is not yours. Choose one of yours."),
         Field::Queue},
        {uR"(Storage (.+) is not found)",
         Tr::tr("The storage \"\\1\" does not exist, or is not yours. Remove it, or ask an "
                "administrator for access."),
         {},
         {"extras", "storages"}},
        {uR"(^ConflictJobError)", Tr::tr("You have used this job name before. Choose another."),
         Field::Name},
        {uR"(integer: "NaN"|\[object Undefined\])",
         Tr::tr("The server needs \"instances\" in every role. Add it."), Field::Instances},
        {uR"(Unclosed tag)", Tr::tr("A <% in the commands is never closed. Add %>."),
         Field::Commands},
        {uR"(unidentified alias)",
         Tr::tr("The server cannot follow an alias into the secrets. Use a <% $secrets.NAME %> tag "
                "instead."),
         {},
         {"secrets"}},
        {uR"(Cannot convert undefined or null to object)",
         Tr::tr("A section of the job is empty. Give taskRoles a role, and remove empty keys."),
         {},
         {"taskRoles"}},
        {uR"(^[^:]*: (.+) at line (\d+), column \d+)",
         Tr::tr("The server cannot read line \\2 of what was sent: \\1. Correct that line; Preview "
                "shows it.")},
        {uR"(^NoEnoughQuotaError: (.*))",
         Tr::tr("The job is over your quota (\\1). Ask for fewer GPUs."), Field::Gpu},
        {uR"(^\w*JobPriority\w*: (.*))",
         Tr::tr(
             "You may not use this priority class (\\1). Choose another, or ask an administrator."),
         {},
         hived / "jobPriorityClass"},
        {uR"(^InvalidImageError: (.*))",
         Tr::tr("The cluster does not allow this image (\\1). Choose another."), Field::Image},
        {uR"(^InvalidCommandError: (.*))",
         Tr::tr("The cluster does not allow a command (\\1). Remove it."), Field::Commands},
    };
}

Error atPlace(const JobFile &file, yaml::Path place, const QString &message)
{
    while (!place.empty() && !treeOf(file).root().at(place).exists())
        place = place.parent();
    if (place.empty())
        return {refusedCode, message};
    const yaml::Node &node = treeOf(file).root().at(place);
    for (const FieldSpec &spec : file.format().fields()) {
        const qsizetype roles = belongsToRole(spec.field) ? file.jobs().first().roles.size() : 1;
        for (qsizetype role = 0; role < roles && spec.field != Field::Parameter; ++role) {
            if (file.fieldRange({spec.field, role}) == node.range)
                return errorAt(file, {spec.field, role}, refusedCode, message);
        }
    }
    return {refusedCode, message, node.range};
}

Error explainKnown(const KnownRefusal &known, const QRegularExpressionMatch &match,
                   const JobFile &file)
{
    const QString advice = match.captured().replace(match.regularExpression(), known.advice);
    if (!known.field || !file.isReadable())
        return file.isReadable() ? atPlace(file, known.place, advice) : Error{refusedCode, advice};
    const QList<Role> &roles = file.jobs().first().roles;
    const auto role = std::ranges::find(roles, match.captured(u"role"), &Role::name);
    if (!belongsToRole(*known.field) || roles.size() == 1)
        return errorAt(file, {*known.field}, refusedCode, advice);
    return role == roles.end()
               ? Error{refusedCode, advice}
               : errorAt(file, {*known.field, role - roles.begin()}, refusedCode, advice);
}

/// Reads both `.taskRoles['main'].commands[0]` and, from newer servers,
/// `/taskRoles/main/commands/0`.
yaml::Path pathOfSchemaError(const QJsonValue &error, QStringList &names)
{
    static const QRegularExpression step(uR"(\['([^']*)'\]|[./\[]([^./\[\]]+))"_s);
    const QString text = error["dataPath"_L1].toString() + error["instancePath"_L1].toString();
    yaml::Path path;
    for (const QRegularExpressionMatch &match : step.globalMatch(text)) {
        names.append(match.captured(match.lastCapturedIndex()));
        bool isIndex = false;
        const qsizetype index = names.last().toInt(&isIndex);
        path.push_back(isIndex ? yaml::PathStep(index) : names.last().toStdString());
    }
    return path;
}

Error explainSchemaError(const QJsonValue &error, const JobFile &file)
{
    QStringList names;
    yaml::Path path = pathOfSchemaError(error, names);
    const QString subject = names.isEmpty() ? Tr::tr("The job") : names.join(u'.');
    const QJsonValue details = error["params"_L1];
    QString message = Tr::tr("%1 %2. Correct it.")
                          .arg(subject, ErrorReply{{}, error["message"_L1].toString()}.gist());
    if (const QString key = details["additionalProperty"_L1].toString(); !key.isEmpty()) {
        path.emplace_back(key.toStdString());
        message = Tr::tr("%1 has a key \"%2\" that the cluster does not know. Remove it.")
                      .arg(subject, key);
    } else if (details["allowedValues"_L1].isArray()) {
        message =
            Tr::tr("%1 has a value that the cluster does not know. Choose one of: %2.")
                .arg(subject, details["allowedValues"_L1].toVariant().toStringList().join(u", "));
    } else if (error["keyword"_L1] == "minProperties"_L1) {
        message = Tr::tr("%1 is empty. Remove it, or add an entry.").arg(subject);
    } else if (subject == "secrets"_L1) {
        message = Tr::tr("The secrets are not names with values. Enter them again.");
    } else if (names.isEmpty() && error["keyword"_L1] == "type"_L1) {
        message = Tr::tr("The server got no job file. Check whether a proxy changes requests.");
    }
    return file.isReadable() ? atPlace(file, path, message) : Error{refusedCode, message};
}

} // namespace

Error explainRefusal(const QString &target, const net::Response &response, const JobFile &file)
{
    if (response.status == 413)
        return {refusedCode,
                Tr::tr("The job is too large for %1. Move long scripts or data into the "
                       "image or a storage.")
                    .arg(target)};
    const ErrorReply errorReply = ErrorReply::of(response);
    if (const QJsonArray errors = QJsonDocument::fromJson(errorReply.message.toUtf8()).array();
        !errors.isEmpty())
        return explainSchemaError(errors.first(), file);

    const QString words =
        errorReply.code + ": "_L1 + errorReply.message.section(u'\n', 0, 0).left(500);
    for (const KnownRefusal &known : knownRefusals()) {
        if (const auto match = QRegularExpression(QString::fromUtf16(known.pattern)).match(words);
            match.hasMatch())
            return explainKnown(known, match, file);
    }
    Error error = explainFailure(target, response);
    if (!errorReply.message.isEmpty())
        error.message +=
            u' ' + Tr::tr("Check the job, or show this to the cluster's administrator.");
    return error;
}

} // namespace jobsmith::openpai
