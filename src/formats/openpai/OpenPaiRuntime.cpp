#include "formats/openpai/OpenPaiRuntime.h"

#include "formats/openpai/Secrets.h"
#include "formats/openpai/TagScope.h"
#include "formats/openpai/Tags.h"
#include "formats/openpai/Variables.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace jobsmith::openpai {
namespace {

using yaml::Node;

constexpr qsizetype shortestUnusedSecret = 6;
constexpr qsizetype mostTasksListed = 64;

QByteArray htmlEscaped(QByteArray text)
{
    return text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#x27;");
}

/// The second pass over a script is made by Python.
QByteArray secretText(const Node &secrets, std::string_view name)
{
    const TagValue value = lookUpBelow(secrets, name.substr(name.find('.') + 1));
    if (value.node->is(yaml::ScalarType::Boolean))
        return value.node->scalar.number != 0 ? "True" : "False";
    return value.node->is(yaml::ScalarType::Null) ? "None"_ba : toBytes(value.text.value_or(""));
}

enum class Pass { Commands, Plugin };

QString fillSecrets(const QString &script, const Node &secrets, Pass pass)
{
    const QByteArray text = script.toUtf8();
    const Result<std::vector<Token>> tokens = tokenize(viewOf(text));
    if (!tokens || !secrets.isMap())
        return script;
    QByteArray result;
    for (const Token &token : *tokens) {
        if (namesSecret(token.name))
            result += pass == Pass::Commands ? htmlEscaped(secretText(secrets, token.name))
                                             : secretText(secrets, token.name);
        else if (token.kind == Token::Kind::Text || pass == Pass::Plugin)
            result += toBytes(slice(viewOf(text), token.range));
    }
    return QString::fromUtf8(result);
}

QString commaList(const QList<quint16> &numbers)
{
    QStringList texts;
    for (const quint16 number : numbers)
        texts.append(QString::number(number));
    return texts.join(u',');
}

QString firstPort(const TaskAddress &task, QLatin1StringView label)
{
    const auto found = std::ranges::find(task.ports, label, &PortNumbers::label);
    return found == task.ports.end() ? QString() : QString::number(found->numbers.value(0));
}

void define(Environment &variables, std::initializer_list<QStringView> names, const QString &value)
{
    for (const QStringView name : names)
        variables.insert(u"PAI_"_s.append(name), value);
}

void defineRoles(Environment &variables, const Job &job)
{
    QStringList names;
    for (const Role &role : job.roles) {
        names.append(role.name);
        const auto defineNumber = [&](QLatin1StringView prefix, qint64 number) {
            variables.insert(prefix + role.name, QString::number(number));
        };
        defineNumber("PAI_TASK_ROLE_TASK_COUNT_"_L1, role.taskCount());
        defineNumber("PAI_MIN_FAILED_TASK_COUNT_"_L1, role.completion.failures.value_or(-1));
        defineNumber("PAI_MIN_SUCCEEDED_TASK_COUNT_"_L1, role.completion.successes.value_or(-1));
        variables.insert("PAI_RESOURCE_"_L1 + role.name, u"%1,%2,%3,%4"_s.arg(role.gpu.value_or(0))
                                                             .arg(role.cpu.value_or(0))
                                                             .arg(role.memoryMB.value_or(0))
                                                             .arg(role.shmMB.value_or(0)));
    }
    define(variables, {u"TASK_ROLE_COUNT", u"TASK_ROLES_NUM", u"JOB_TASK_ROLE_COUNT"},
           QString::number(names.size()));
    define(variables, {u"TASK_ROLE_LIST", u"JOB_TASK_ROLE_LIST"}, names.join(u','));
}

void defineTasks(Environment &variables, const Job &job, const QList<TaskAddress> &tasks)
{
    QStringList instances;
    for (const TaskAddress &task : tasks) {
        const QString role = job.roles[task.role].name;
        const QString id = u"%1_%2"_s.arg(role).arg(task.index);
        instances.append(u"%1:%2"_s.arg(role).arg(task.index));
        variables.insert("PAI_HOST_IP_"_L1 + id, task.host);
        for (const auto &[label, numbers] : task.ports)
            define(variables, {u"PORT_LIST_%1_%2"_s.arg(id, label), u"%1_%2_PORT"_s.arg(id, label)},
                   commaList(numbers));
        QString &hosts = variables[u"PAI_TASK_ROLE_%1_HOST_LIST"_s.arg(role)];
        hosts += (hosts.isEmpty() ? ""_L1 : ","_L1) + task.host + u':' + firstPort(task, "http"_L1);
    }
    define(variables, {u"TASKS_NUM", u"JOB_TASK_COUNT"}, QString::number(job.taskCount()));
    define(variables, {u"TASK_ROLE_INSTANCES"}, instances.join(u','));
}

void defineSelf(Environment &variables, const Role &role, const TaskAddress &self)
{
    define(variables, {u"CURRENT_TASK_ROLE_NAME"}, role.name);
    define(variables, {u"CURRENT_TASK_ROLE_CURRENT_TASK_INDEX", u"TASK_INDEX"},
           QString::number(self.index));
    define(variables, {u"CURRENT_CONTAINER_IP", u"CONTAINER_HOST_IP"}, self.host);
    define(variables, {u"CURRENT_CONTAINER_PORT", u"CONTAINER_HOST_PORT"},
           firstPort(self, "http"_L1));
    define(variables, {u"CONTAINER_SSH_PORT"}, firstPort(self, "ssh"_L1));
    QString all;
    for (const auto &[label, numbers] : self.ports) {
        define(variables, {u"CONTAINER_HOST_%1_PORT_LIST"_s.arg(label)}, commaList(numbers));
        all += u"%1:%2;"_s.arg(label, commaList(numbers));
    }
    define(variables, {u"CONTAINER_HOST_PORT_LIST"}, all);
    if (role.gpu == 0)
        variables.insert(u"NVIDIA_VISIBLE_DEVICES"_s, u"none"_s);
}

/// The first tasks of a job, with their port labels but no addresses or numbers.
TaskContext foreseenContext(const Runtime &runtime, const Job &job, qsizetype role,
                            const QString &user)
{
    TaskContext context{user.isEmpty() ? u"USER"_s : user};
    for (qsizetype index = 0; index < job.roles.size(); ++index) {
        const qint64 room =
            std::max<qint64>(mostTasksListed - context.tasks.size(), index == role ? 1 : 0);
        context.self = index == role ? context.tasks.size() : context.self;
        QList<PortNumbers> labels;
        for (const Port &port : runtime.ports(job.roles[index]).mid(0, mostTasksListed))
            labels.append({port.label, {}});
        for (qint64 task = 0;
             task < std::min(std::max<qint64>(job.roles[index].taskCount(), 1), room); ++task)
            context.tasks.append({index, task, {}, labels});
    }
    return context;
}

class OpenPaiRuntime final : public Runtime
{
public:
    QList<Port> ports(const Role &role) const override
    {
        QList<Port> ports = role.ports;
        for (const QString &label : {u"ssh"_s, u"http"_s}) {
            if (std::ranges::count(ports, label, &Port::label) == 0)
                ports.append({label, 1});
        }
        return ports;
    }

    Environment environment(const Job &job, const TaskContext &context) const override
    {
        Environment variables{{u"FC_FRAMEWORK_ATTEMPT_ID"_s, QString::number(context.jobAttempt)},
                              {u"FC_TASK_ATTEMPT_ID"_s, QString::number(context.taskAttempt)}};
        define(variables, {u"JOB_NAME", u"FRAMEWORK_NAME"}, context.user + u'~' + job.name);
        define(variables, {u"USER_NAME", u"USERNAME"}, context.user);
        define(variables, {u"VIRTUAL_CLUSTER"}, job.queue.isEmpty() ? u"default"_s : job.queue);
        define(variables, {u"DEFAULT_FS_URI"}, {});
        defineRoles(variables, job);
        defineTasks(variables, job, context.tasks);
        const TaskAddress &self = context.tasks[context.self];
        defineSelf(variables, job.roles[self.role], self);
        return variables;
    }

    QList<Variable> variables(const Job &job, qsizetype role, const QString &user) const override
    {
        const TaskContext context = foreseenContext(*this, job, role, user);
        Environment values = environment(job, context);
        values.insert(workFolderVariable(), {});
        if (context.tasks.size() < job.taskCount())
            values[u"PAI_TASK_ROLE_INSTANCES"_s] += u",…"_s;
        if (const qint64 count = job.roles[role].taskCount(); count > 1)
            define(values, {u"CURRENT_TASK_ROLE_CURRENT_TASK_INDEX", u"TASK_INDEX"},
                   u"0…%1"_s.arg(count - 1));

        const VariableNames names(job);
        std::multimap<const VariableNames::Meaning *, Variable> byUse;
        for (const auto &[name, value] : values.asKeyValueRange()) {
            if (const VariableNames::Meaning *meaning = names.find(name, job.roles[role]))
                byUse.insert({meaning,
                              {name, meaning->text,
                               meaning->isKnownAhead ? std::optional(value) : std::nullopt}});
        }
        const auto all = byUse | std::views::values;
        return {all.begin(), all.end()};
    }

    QString workFolderVariable() const override { return u"PAI_WORK_DIR"_s; }

    Role withSecrets(Role role, const yaml::Tree &tree) const override
    {
        const Node &secrets = tree.root()["secrets"];
        role.script = fillSecrets(role.script, secrets, Pass::Commands);
        for (QList<Hook> *hooks : {&role.preHooks, &role.postHooks}) {
            for (Hook &hook : *hooks)
                hook.script = fillSecrets(hook.script, secrets, Pass::Plugin);
        }
        return role;
    }

    QByteArrayList secretSpellings(const yaml::Tree &tree) const override
    {
        QByteArrayList spellings;
        for (const Secret &secret : findSecrets(tree)) {
            // Masking a short value that no task gets would only garble the log.
            if (secret.value.size() < shortestUnusedSecret
                && !tree.text().contains('$' + secret.name.section(u'.', 0, 1).toUtf8()))
                continue;
            const Node asPlain{.scalar = tree.dialect()(viewOf(secret.value)),
                               .text = viewOf(secret.value)};
            spellings << secret.value << htmlEscaped(secret.value);
            if (asPlain.number() && secret.range.size() == secret.value.size()) // It has no quotes.
                spellings << toBytes(printed(asPlain));
        }
        return spellings;
    }

    FailureClass classify(int exitCode, const QString &logTail) const override
    {
        static const QRegularExpression hopeless(
            u"ImportError|SyntaxError: invalid syntax|AttributeError: .* has no attribute"
            "|NameError: .* is not defined|IndexError: .*out of range|Unicode(En|De)codeError"
            "|UnpicklingError|EOFError: ran out of input|unknown option|invalid argument:"
            "|segmentation fault|core dumped|ResourceExhaustedError.*OOM|ran out of memory"
            "|CUDA driver version is insufficient"_s,
            QRegularExpression::CaseInsensitiveOption);
        if (QList{130, 131, 137, 143}.contains(exitCode)
            || logTail.contains("uncorrectable ECC error"_L1))
            return FailureClass::Transient;
        if (exitCode == 134 || exitCode == 139)
            return FailureClass::Unknown;
        const bool isHopeless = QList{132, 135, 136, 141}.contains(exitCode)
                                || logTail.contains(hopeless)
                                || (exitCode == 127 && logTail.contains("command not found"_L1));
        return isHopeless ? FailureClass::Permanent : FailureClass::Unknown;
    }
};

} // namespace

const Runtime &runtime()
{
    static const OpenPaiRuntime instance;
    return instance;
}

} // namespace jobsmith::openpai
