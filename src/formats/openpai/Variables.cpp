#include "formats/openpai/Variables.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/openpai/OpenPaiRuntime.h"

namespace jobsmith::openpai {
namespace {

struct Family
{
    /// r stands for a role, i for the index of one of its tasks, and l for one of its port labels.
    QList<QStringView> patterns;
    VariableNames::Meaning meaning;
};

/// The most useful first.
const QList<Family> &families()
{
    static const QList<Family> all{
        {{u"CURRENT_TASK_ROLE_NAME"}, {Tr::tr("This task's role.")}},
        {{u"CURRENT_TASK_ROLE_CURRENT_TASK_INDEX", u"TASK_INDEX"},
         {Tr::tr("This task's index within its role, from 0.")}},
        {{u"JOB_NAME", u"FRAMEWORK_NAME"}, {Tr::tr("Your user name, a ~ and the job's name.")}},
        {{u"USER_NAME", u"USERNAME"}, {Tr::tr("Your user name.")}},
        {{u"HOST_IP_r_i"}, {Tr::tr("The address of that task."), false}},
        {{u"PORT_LIST_r_i_l", u"r_i_l_PORT"},
         {Tr::tr("That task's ports of that label, with commas."), false}},
        {{u"CURRENT_CONTAINER_IP", u"CONTAINER_HOST_IP"}, {Tr::tr("This task's address."), false}},
        {{u"CONTAINER_HOST_l_PORT_LIST"},
         {Tr::tr("This task's ports of that label, with commas."), false}},
        {{u"TASK_ROLE_TASK_COUNT_r"}, {Tr::tr("The number of tasks in that role.")}},
        {{u"TASK_ROLE_r_HOST_LIST"},
         {Tr::tr("The address and http port of each task of that role."), false}},
        {{u"WORK_DIR"}, {Tr::tr("The folder that the commands start in."), false}},
        {{u"VIRTUAL_CLUSTER"}, {Tr::tr("The virtual cluster that the job runs in.")}},
        {{u"DEFAULT_FS_URI"}, {Tr::tr("Always empty. Old jobs found HDFS in it.")}},
        {{u"TASK_ROLE_COUNT", u"TASK_ROLES_NUM", u"JOB_TASK_ROLE_COUNT"},
         {Tr::tr("The number of roles.")}},
        {{u"TASKS_NUM", u"JOB_TASK_COUNT"}, {Tr::tr("The number of tasks in all roles.")}},
        {{u"TASK_ROLE_LIST", u"JOB_TASK_ROLE_LIST"}, {Tr::tr("The names of the roles.")}},
        {{u"TASK_ROLE_INSTANCES"}, {Tr::tr("Every task, as role:index.")}},
        {{u"RESOURCE_r"}, {Tr::tr("That role's GPUs, CPUs, memory and shared memory.")}},
        {{u"MIN_FAILED_TASK_COUNT_r"}, {Tr::tr("How many failures in that role end the job.")}},
        {{u"MIN_SUCCEEDED_TASK_COUNT_r"}, {Tr::tr("How many successes in that role end the job.")}},
        {{u"CURRENT_CONTAINER_PORT", u"CONTAINER_HOST_PORT"},
         {Tr::tr("This task's first http port."), false}},
        {{u"CONTAINER_SSH_PORT"}, {Tr::tr("This task's SSH port."), false}},
        {{u"CONTAINER_HOST_PORT_LIST"}, {Tr::tr("All of this task's ports, by label."), false}},
    };
    return all;
}

/// The names that a command expands with no fallback. One that is pieced together is left out.
QList<TextRange> expandedNames(std::string_view command)
{
    QList<TextRange> names;
    for (size_t at = command.find("PAI_"); at != nowhere; at = command.find("PAI_", at + 1)) {
        const std::string_view before = command.substr(0, at);
        size_t end = at;
        while (end < command.size() && isWordCharacter(command[end]))
            ++end;
        const bool isExpanded = before.ends_with("${")
                                    ? command.substr(end).starts_with('}')
                                    : before.ends_with('$') && !before.ends_with("\\$");
        if (isExpanded && command[end - 1] != '_' && !command.substr(end).starts_with("<%"))
            names.append({qsizetype(at), qsizetype(end)});
    }
    return names;
}

/// A name that also stands without a $ is probably set by the script itself.
bool isSetBy(const QString &script, const QString &name)
{
    return script.count(name) > script.count(u'$' + name) + script.count("${"_L1 + name);
}

void warnOfUnset(const QString &name, TextRange range, const yaml::Tree &tree, const Job &job,
                 qsizetype role, Report &report)
{
    QStringList known;
    if (report.wantsSuggestions()) {
        for (const Variable &variable : runtimeOf(tree)->variables(job, role, {}))
            known.append(variable.name);
    }
    report.warn("variable-unset"_L1,
                Tr::tr("Tasks have no variable %1, so the script ends here. %2")
                    .arg(name, didYouMean(name, known, Tr::tr("Set it first, or use another."))),
                range, FieldRef{Field::Commands, role},
                range.size() == name.size() ? closestWord(name, known) : QString());
}

} // namespace

VariableNames::VariableNames(const Job &job)
{
    for (const Role &role : job.roles)
        m_roles.insert(role.name, &role);
}

const VariableNames::Meaning *VariableNames::find(QStringView name, const Role &role) const
{
    if (!name.startsWith(u"PAI_"))
        return nullptr;
    for (const Family &family : families()) {
        for (const QStringView pattern : family.patterns) {
            if (matches(pattern, name.sliced(4), role))
                return &family.meaning;
        }
    }
    return nullptr;
}

bool VariableNames::matches(QStringView pattern, QStringView name, const Role &role) const
{
    for (; !pattern.isEmpty() && pattern.front() < u'a'; pattern = pattern.sliced(1)) {
        if (name.isEmpty() || name.front() != pattern.front())
            return false;
        name = name.sliced(1);
    }
    if (pattern.isEmpty())
        return name.isEmpty();

    // Roles and labels may have a _ in them, so each is tried as the end.
    constexpr qsizetype longestPart = 255;
    for (qsizetype end = 1; end <= std::min(name.size(), longestPart); ++end) {
        if (end < name.size() && name[end] != u'_')
            continue;
        const QStringView part = name.first(end);
        const Role *owner = pattern.front() == u'r' ? m_roles.value(part.toString()) : &role;
        bool fits = true;
        if (pattern.front() == u'i')
            fits = part.toLongLong(&fits) < role.taskCount() && fits;
        else if (pattern.front() == u'l')
            fits = std::ranges::count(portsOfTasks(role), part, &Port::label) > 0;
        if (owner && fits && matches(pattern.sliced(1), name.sliced(end), *owner))
            return true;
    }
    return false;
}

void warnOfUnsetVariables(const Outline &outline, const Job &job, Report &report)
{
    const VariableNames names(job);
    for (qsizetype index = 0; index < job.roles.size(); ++index) {
        const Role &role = job.roles[index];
        QSet<QString> seen;
        for (const yaml::Node *command : outline.role(index).body["commands"].items) {
            const std::string_view source = outline.tree().source(*command);
            for (const TextRange range : expandedNames(source)) {
                const QString name = toQString(slice(source, range));
                if (report.isFull(Severity::Warning) || names.find(name, role)
                    || seen.contains(name))
                    continue;
                seen.insert(name);
                const qsizetype base = command->range.begin;
                if (!isSetBy(role.script, name))
                    warnOfUnset(name, {base + range.begin, base + range.end}, outline.tree(), job,
                                index, report);
            }
        }
    }
}

} // namespace jobsmith::openpai
