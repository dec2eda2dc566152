#include "formats/openpai/v1/Setup.h"

#include "core/Shell.h"

#include <QRegularExpression>

namespace jobsmith::openpai::v1 {
namespace {

// The old server filled in the job's name without the user in front.
constexpr auto bareJobName = "${PAI_JOB_NAME#*~}"_L1;

/// Taken from what version 2 sets, so that they follow later edits of the role.
QStringList oldVariables(const QString &role)
{
    return {
        uR"(export PAI_TASK_ROLE_NAME=$PAI_CURRENT_TASK_ROLE_NAME PAI_TASK_ROLE_INDEX=$PAI_TASK_INDEX)"_s,
        uR"(export PAI_CONTAINER_ID=${PAI_JOB_NAME}_${PAI_TASK_ROLE_NAME}_$PAI_TASK_INDEX)"_s,
        uR"(export PAI_{TASK_ROLE_NUM,CURRENT_TASK_ROLE_TASK_COUNT}=$PAI_TASK_ROLE_TASK_COUNT_%1)"_s
            .arg(role),
        uR"(export PAI_CURRENT_TASK_ROLE_MIN_FAILED_TASK_COUNT=$PAI_MIN_FAILED_TASK_COUNT_%1)"_s
            .arg(role),
        uR"(export PAI_CURRENT_TASK_ROLE_MIN_SUCCEEDED_TASK_COUNT=$PAI_MIN_SUCCEEDED_TASK_COUNT_%1)"_s
            .arg(role),
        uR"(export PAI_RESOURCE=$PAI_RESOURCE_%1)"_s.arg(role),
        uR"(IFS=, read -r pai_{gpu,cpu,memory,shm} <<< "$PAI_RESOURCE")"_s,
        uR"(export PAI_{TASK_GPU_NUM,CURRENT_TASK_ROLE_GPU_COUNT}=$pai_gpu)"_s,
        uR"(export PAI_{TASK_CPU_NUM,CURRENT_TASK_ROLE_CPU_COUNT}=$pai_cpu)"_s,
        uR"(export PAI_{TASK,CURRENT_TASK_ROLE}_MEM_MB=$pai_memory PAI_CURRENT_TASK_ROLE_SHM_MB=$pai_shm)"_s,
    };
}

/// The job's own code, which cannot be seen from here, may know the roles by their old names.
QStringList oldNameCommands(const Setup &setup, const QString &role)
{
    static const QRegularExpression notOfAName(uR"(\W)"_s);
    QStringList pairs;
    for (const auto &[name, old] : setup.oldNames.asKeyValueRange()) {
        if (!old.contains(notOfAName))
            pairs << name + u':' + old;
    }
    QStringList commands{"export PAI_{,JOB_}TASK_ROLE_LIST="_L1
                         + shellWord(setup.oldRoles.join(u','))};
    if (setup.oldNames.contains(role))
        commands << "export PAI_CURRENT_TASK_ROLE_NAME="_L1 + shellWord(setup.oldNames[role]);
    if (!pairs.isEmpty()) {
        commands << u"for pai_names in %1; do\n"
                    "  pai_new=_${pai_names%:*} pai_old=_${pai_names#*:}\n"
                    "  for pai_v in ${!PAI_*}; do\n"
                    "    [[ ${pai_v}_ != *${pai_new}_* ]] || export "
                    "\"${pai_v/$pai_new/$pai_old}=${!pai_v}\"\n"
                    "  done\n"
                    "done"_s.arg(pairs.join(u' '));
    }
    return commands;
}

} // namespace

QStringList Setup::commandsFor(const QString &role) const
{
    const auto folder = [](QLatin1StringView name, const QString &address) {
        return uR"(export PAI_%1_DIR="%2")"_s.arg(name, address);
    };
    QStringList commands{
        folder("DATA"_L1, hasData ? u"<% $data.uri[0] %>"_s : QString()),
        folder("CODE"_L1, hasCode ? u"<% $script.uri %>"_s : QString()),
        folder("OUTPUT"_L1,
               hasOutput ? u"<% $output.uri %>"_s
                         : "$PAI_DEFAULT_FS_URI/Output/$PAI_USER_NAME/"_L1 + QString(bareJobName))};

    if (usesHdfs)
        commands.prepend(
            uR"(export PAI_DEFAULT_FS_URI="<% $parameters.%1 %>")"_s.arg(toQString(hdfsParameter)));
    if (!oldNames.isEmpty())
        commands << oldNameCommands(*this, role);
    commands << oldVariables(role);
    for (const auto &[name, value] : environment)
        commands << u"export %1=%2"_s.arg(name, withoutTags(shellWord(value)));
    if (hasCode)
        commands << uR"(hdfs dfs -get "$PAI_CODE_DIR" .)"_s;
    return commands << u"set +eu +o pipefail"_s;
}

QString folderAddress(const QString &path)
{
    static const QRegularExpression special(uR"((["`\\]|\$(?!\{?PAI_)))"_s);
    static const QRegularExpression jobName(uR"(\$PAI_JOB_NAME\b)"_s);
    return path.trimmed().replace(special, uR"(\\1)"_s).replace(jobName, bareJobName);
}

QString withoutTags(QString text)
{
    return text.replace("<%"_L1, u"<% $parameters.%1 %>"_s.arg(toQString(tagOpeningParameter)));
}

} // namespace jobsmith::openpai::v1
