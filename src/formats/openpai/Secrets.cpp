#include "formats/openpai/Secrets.h"

#include "core/Tr.h"
#include "formats/openpai/Tags.h"
#include "yaml/Source.h"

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

void collectValues(const Node &node, const QString &name, QList<Secret> &secrets)
{
    if (node.isScalar() && node.hasValue() && !node.text.empty())
        secrets.append({name, toBytes(trimmed(node.text)), node.range});
    const size_t step = node.isMap() ? 2 : 1;
    for (size_t i = 0; i < node.children.size(); i += step) {
        const QString part = node.isMap() ? node.children[i]->string() : QString::number(i);
        collectValues(node.children[i + step - 1]->resolved(), name + u'.' + part, secrets);
    }
}

bool isWrittenOut(const Node &password)
{
    return password.isScalar() && password.hasValue() && !password.text.empty()
           && !(password.text.starts_with("<%") && password.text.ends_with("%>"));
}

void collectPasswords(const Node &prerequisites, QList<Secret> &secrets)
{
    for (const Node *item : prerequisites.items) {
        forEachWritten((*item)["auth"], "password", [&](const Node &password) {
            if (isWrittenOut(password))
                collectValues(password, "auth."_L1 + (*item)["name"].string(), secrets);
        });
    }
}

std::string_view withoutQuotes(std::string_view text)
{
    while (!text.empty() && isOneOf(text.front(), "'\""))
        text.remove_prefix(1);
    while (!text.empty() && isOneOf(text.back(), "'\""))
        text.remove_suffix(1);
    return text;
}

/// What follows `key` and its colon in `line`, if they are there.
std::optional<std::string_view> afterKey(std::string_view line, std::string_view key)
{
    const size_t at = line.find(key);
    if (at == std::string_view::npos || (at > 0 && !isOneOf(line[at - 1], " \t{,'\"")))
        return std::nullopt;
    const size_t colon = line.find_first_not_of("'\" \t", at + key.size());
    if (colon == std::string_view::npos)
        return at == 0 ? std::optional(line.substr(line.size())) : std::nullopt;
    return line[colon] == ':' ? std::optional(line.substr(colon + 1)) : std::nullopt;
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
    QList<Secret> secrets;
    for (const Node *root : tree.documents()) {
        forEachWritten(*root, "secrets",
                       [&](const Node &node) { collectValues(node, u"secrets"_s, secrets); });
        forEachWritten(*root, "prerequisites",
                       [&](const Node &node) { collectPasswords(node, secrets); });
    }
    return secrets;
}

QList<Secret> guessSecrets(std::string_view text)
{
    QList<Secret> secrets;
    const auto add = [&](const QString &name, std::string_view rest) {
        rest = trimmed(rest);
        const qsizetype begin = rest.data() - text.data();
        if (!rest.empty() && !rest.starts_with('#') && !contains(rest, "<%"))
            secrets.append({name, toBytes(withoutQuotes(rest)), {begin, begin + std::ssize(rest)}});
    };

    bool isInSecrets = false;
    for (const std::string_view rawLine : splitLines(text)) {
        const std::string_view line = trimmed(rawLine);
        const size_t keyEnd = line.find(": ");
        const bool hasKey = keyEnd != std::string_view::npos || line.ends_with(':');
        if (const auto rest = afterKey(line, "secrets")) {
            isInSecrets = true;
            add(u"secrets"_s, *rest);
        } else if (hasKey && isWordCharacter(rawLine.front()) && isInSecrets) {
            isInSecrets = false;
        } else if (isInSecrets && !line.starts_with('#') && !line.ends_with(':')) {
            add(hasKey ? "secrets."_L1 + toQString(withoutQuotes(line.substr(0, keyEnd)))
                       : QString(),
                hasKey ? line.substr(keyEnd + 1) : line);
        } else if (const auto password = afterKey(line, "password")) {
            add({}, *password);
        }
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
    collectValues(*entry->value, u"secrets"_s, secrets);
    for (const Secret &secret : std::as_const(secrets)) {
        if (viewOf(secret.value) == secretMask) {
            report.warn(
                "secret-masked"_L1,
                Tr::tr("This secret was left out when the text was stored. Enter it again."),
                secret.range);
        } else if (containsAnyOf(viewOf(secret.value), "&<>\"'")) {
            report.warn(
                "secret-escaped"_L1,
                Tr::tr("Commands get this secret HTML-escaped: & < > \" and ' turn into &amp; and "
                       "the like. Store it in base64, and decode it in the command."),
                secret.range);
        }
    }
}

} // namespace jobsmith::openpai
