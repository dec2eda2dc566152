#include "formats/openpai/Secrets.h"

#include "core/Tr.h"
#include "formats/openpai/Tags.h"
#include "yaml/Source.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

using yaml::Node;

/// Follows what is written rather than what is read, so that a repeated key hides nothing.
template <typename Visit>
void forEachWritten(const Node &map, std::string_view key, const Visit &visit)
{
    for (size_t i = 0; map.isMap() && i < map.children.size(); i += 2) {
        if (map.children[i]->resolved().text == key)
            visit(map.children[i + 1]->resolved());
    }
    if (const Node &merged = map[key]; merged.exists() && merged.parent != &map)
        visit(merged);
}

/// The text of a secret that YAML takes for something else, as it does with many a generated
/// password: an anchor, a tag, a key between braces, or a comment from its # on.
std::optional<TextRange> misreadText(std::string_view text, const Node &node)
{
    if (node.isMap() && node.style == yaml::Style::Flow && node.children.size() == 2
        && node.children[1]->range.size() == 0)
        return node.range;
    if (!node.isScalar() || node.style != yaml::Style::Plain)
        return std::nullopt;
    const qsizetype next = skipBlanks(text, node.range.end);
    const std::string_view rest = text.substr(next, 2);
    if (rest.size() == 2 && rest[0] == '#' && !isSpace(rest[1]))
        return TextRange{node.text.empty() ? next : node.range.begin, lineEnd(text, next)};
    return node.text.empty() && node.properties.size() > 0 ? std::optional(node.properties)
                                                           : std::nullopt;
}

void collectValues(std::string_view text, const Node &node, const QString &name,
                   QList<Secret> &secrets)
{
    if (const std::optional<TextRange> misread = misreadText(text, node)) {
        secrets.append(
            {name, toBytes(node.text.empty() ? slice(text, *misread) : node.text), *misread, true});
        return;
    }
    if (node.isScalar() && node.hasValue() && !node.text.empty())
        secrets.append({name, toBytes(trimmed(node.text)), node.range});
    const size_t step = node.isMap() ? 2 : 1;
    for (size_t i = 0; i < node.children.size(); i += step) {
        const QString part = node.isMap() ? node.children[i]->string() : QString::number(i);
        collectValues(text, node.children[i + step - 1]->resolved(), name + u'.' + part, secrets);
    }
}

/// Entries of the secrets that were commented out, as in `# token: abc`.
void collectCommentedOut(std::string_view text, const Node &section, QList<Secret> &secrets)
{
    static const QRegularExpression entry(uR"(^\s*#\s*([\w.-]+): +(\S+)\s*$)"_s);
    qsizetype begin =
        nextLineStart(text, yaml::indicatorEnd(text, section).value_or(section.range.begin));
    for (const std::string_view line : splitLines(
             slice(text, {begin,
                          std::max(begin, yaml::skipSpaceAndComments(text, section.range.end))}))) {
        // Latin-1 keeps offsets in bytes.
        if (const auto match = entry.match(QString::fromLatin1(toBytes(line))); match.hasMatch()) {
            const TextRange range{begin + match.capturedStart(2), begin + match.capturedEnd(2)};
            secrets.append({u'#' + match.captured(1), toBytes(slice(text, range)), range, false,
                            Secret::Place::Comment});
        }
        begin += std::ssize(line);
    }
}

bool isWrittenOut(const Node &password)
{
    return password.isScalar() && password.hasValue() && !password.text.empty()
           && !(password.text.starts_with("<%") && password.text.ends_with("%>"));
}

void collectPasswords(std::string_view text, const Node &prerequisites, QList<Secret> &secrets)
{
    for (const Node *item : prerequisites.items) {
        forEachWritten((*item)["auth"], "password", [&](const Node &password) {
            if (isWrittenOut(password))
                collectValues(text, password, "auth."_L1 + (*item)["name"].string(), secrets);
        });
    }
}

/// The server hides from an unindented `secrets:` to the next line that starts with a word.
void warnOfMasking(const yaml::Tree &tree, const yaml::Entry &entry, Report &report)
{
    const std::string_view text = viewOf(tree.text());
    const Node &key = *entry.key;
    if (yaml::columnOf(text, key.range.begin) > 0
        || !text.substr(key.range.begin).starts_with("secrets:")) {
        report.warn("secrets-readable"_L1,
                    Tr::tr("Written this way, the secrets stay readable by every user of a "
                           "cluster. Write secrets: at the start of a line, without quotes."),
                    key.range);
        return;
    }
    const qsizetype next = 2 * (memberIndex(key) + 1);
    if (const auto siblings = key.parent->children;
        next < std::ssize(siblings) && siblings[next]->style != yaml::Style::Plain) {
        report.warn("secrets-swallow"_L1,
                    Tr::tr("A cluster takes a quoted key right after the secrets for one of them, "
                           "and drops it. Remove the quotes."),
                    siblings[next]->range);
    }
    const auto isInside = [&](const Node &node) {
        return node.range.begin > key.range.begin && node.range.begin < entry.value->range.end;
    };
    for (const Node *alias : tree.aliases()) {
        if (isInside(*alias->target) && !isInside(*alias)) {
            report.warn("secrets-anchor"_L1,
                        Tr::tr("A cluster fails on an alias of something inside the secrets. Use a "
                               "<% $secrets.NAME %> tag instead."),
                        alias->range);
        }
    }
}

/// The server fills in a registry's password itself, and does not escape it.
bool isOnlyForRegistry(const yaml::Tree &tree, const Secret &secret)
{
    const QByteArray name = '$' + secret.name.toUtf8();
    const qsizetype logins =
        std::ranges::count_if(tree.root()["prerequisites"].items, [&](const Node *item) {
            return contains((*item)["auth"]["password"].text, viewOf(name));
        });
    return logins > 0 && logins == tree.text().count(name);
}

void checkRegistryAuth(const Node &auth, Report &report)
{
    for (const auto &[key, value] : auth.entries) {
        if (const auto tokens = tokenize(value->text); !tokens)
            report.error(tokens.error().code, tokens.error().message, value->range);
    }
    if (isWrittenOut(auth["password"])) {
        report.warn("password-readable"_L1,
                    Tr::tr("Every user of a cluster can read this password. Move it under secrets, "
                           "and write <% $secrets.NAME %> here."),
                    auth["password"].range);
    }
}

} // namespace

QList<Secret> findSecrets(const yaml::Tree &tree)
{
    const std::string_view text = viewOf(tree.text());
    QList<Secret> secrets;
    for (const Node *root : tree.documents()) {
        forEachWritten(*root, "secrets", [&](const Node &node) {
            collectValues(text, node, u"secrets"_s, secrets);
            collectCommentedOut(text, node, secrets);
        });
        forEachWritten(*root, "prerequisites",
                       [&](const Node &node) { collectPasswords(text, node, secrets); });
    }
    return secrets;
}

void warnOfSecretTraps(const yaml::Tree &tree, Report &report)
{
    for (const Node *item : tree.root()["prerequisites"].items) {
        if ((*item)["type"].text == "dockerimage")
            checkRegistryAuth((*item)["auth"], report);
    }
    const yaml::Entry *entry = tree.root().findEntry("secrets");
    if (!entry || entry->value->entries.empty())
        return;
    warnOfMasking(tree, *entry, report);

    QList<Secret> secrets;
    collectValues(viewOf(tree.text()), *entry->value, u"secrets"_s, secrets);
    for (const Secret &secret : std::as_const(secrets)) {
        const FieldRef field{.field = Field::Secret, .key = secret.name.section(u'.', 1)};
        if (secret.isMisread) {
            report.warn("secret-misread"_L1,
                        Tr::tr("YAML does not read all of this secret as text. Put it in quotes."),
                        secret.range, field);
        } else if (viewOf(secret.value) == secretMask) {
            report.warn(
                "secret-masked"_L1,
                Tr::tr("This secret was left out when the text was stored. Enter it again."),
                secret.range, field);
        } else if (containsAnyOf(viewOf(secret.value), "&<>\"'")
                   && !isOnlyForRegistry(tree, secret)) {
            report.warn(
                "secret-escaped"_L1,
                Tr::tr("Commands get this secret HTML-escaped: & < > \" and ' turn into &amp; and "
                       "the like. Store it in base64, and decode it in the command."),
                secret.range, field);
        }
    }
}

} // namespace jobsmith::openpai
