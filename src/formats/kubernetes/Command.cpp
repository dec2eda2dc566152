#include "formats/kubernetes/Command.h"

#include "core/Shell.h"
#include "core/Tr.h"
#include "formats/DeferredValues.h"

#include <QRegularExpression>

namespace jobsmith::kubernetes {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Value;

/// No program can be given more, and variables that double each other would never end.
constexpr qsizetype longestArgument = 128 << 10;

/// Changes only the items that differ, so that the others keep their quotes and comments.
void editWords(const Node &container, const std::string &key, const QStringList &words,
               std::vector<Edit> &edits)
{
    const QStringList old = textsOf(container[key]);
    if (words.isEmpty() && container[key].exists())
        return edits.push_back(Edit::remove({key}));
    const qsizetype shared = std::min(old.size(), words.size());
    qsizetype tail = 0;
    while (tail < shared && old[old.size() - 1 - tail] == words[words.size() - 1 - tail])
        ++tail;
    for (qsizetype index = 0; index < shared - tail; ++index) {
        if (old[index] != words[index])
            edits.push_back(Edit::set({key, index}, Value::string(words[index])));
    }
    if (old.size() > shared)
        edits.push_back(Edit::remove({key, shared - tail}, old.size() - shared));
    if (words.size() > shared)
        edits.push_back(
            Edit::insert({key}, shared - tail,
                         Value::strings(words.mid(shared - tail, words.size() - shared)).items));
}

} // namespace

QStringList wordsOf(const Node &container)
{
    return textsOf(container["command"]) + textsOf(container["args"]);
}

bool isShellCall(const QStringList &words)
{
    static const QRegularExpression call(
        uR"(\A(\S*/)?(ba|da|a|z)?sh( -[a-z]+| pipefail| --login)* -[a-z]*c[a-z]*( --)?\z)"_s);
    return words.size() >= 3 && words.first(words.size() - 1).join(u' ').contains(call);
}

QString scriptOf(const QStringList &words)
{
    if (isShellCall(words))
        return words.last().endsWith(u'\n') ? words.last().chopped(1) : words.last();
    return shellLine(words);
}

QString expanded(const QString &text, const Environment &variables)
{
    const qsizetype lastClose = text.lastIndexOf(u')');
    QString result;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QStringView next =
            text[at] == u'$' ? QStringView(text).mid(at + 1, 1) : QStringView();
        const qsizetype close = next == u'(' && at < lastClose ? text.indexOf(u')', at) : -1;
        if (close >= 0) {
            const QString written = text.sliced(at, close + 1 - at);
            result += result.size() < longestArgument
                          ? variables.value(written.mid(2).chopped(1), written)
                          : written;
            at = close;
        } else {
            result += text[at];
            at += next == u'$' ? 1 : 0;
        }
    }
    return result;
}

QString withDollarsDoubled(QString text)
{
    return text.replace(u'$', u"$$"_s);
}

Result<std::vector<Edit>> commandEdits(const Node &container, const QString &script)
{
    const QStringList old = wordsOf(container);
    const qsizetype commandSize = std::ssize(container["command"].items);
    const bool hasArguments = old.size() > commandSize;
    std::vector<Edit> edits;
    if (script == scriptOf(old))
        return edits;

    const std::optional<QStringList> simple = shellWords(script);
    QStringList words{u"/bin/sh"_s, u"-c"_s, script};
    if (isShellCall(old))
        words =
            old.first(old.size() - 1)
            << (old.last().endsWith(u'\n') && !script.endsWith(u'\n') ? script + u'\n' : script);
    else if (simple && (!old.isEmpty() || simple->isEmpty()))
        words = *simple;
    else if (commandSize == 0 && hasArguments)
        return fail("edit-unsafe"_L1,
                    Tr::tr("These are arguments for the image's entry point, which no shell reads. "
                           "Write plain or quoted words, or add a command in the text."),
                    container["args"].range);

    const qsizetype split = hasArguments ? std::min(commandSize, words.size()) : words.size();
    editWords(container, "command", words.first(split), edits);
    editWords(container, "args", words.sliced(split), edits);
    return edits;
}

} // namespace jobsmith::kubernetes
