#include "targets/openpai/Payload.h"

#include "core/Splice.h"
#include "core/Tr.h"
#include "formats/Redaction.h"
#include "formats/yamlfile/YamlFile.h"
#include "yaml/BlockStyle.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

Result<Payload> withinLimit(const Payload &payload)
{
    if (payload.file.text().size() <= maxPayloadBytes)
        return payload;
    return fail(
        "limit-size"_L1,
        Tr::tr("The job has %1 bytes as it would be sent, and OpenPAI takes %2 at most. Move "
               "long scripts or data into the image or a storage.")
            .arg(payload.file.text().size())
            .arg(maxPayloadBytes));
}

const yaml::Node *findMask(const yaml::Node &node)
{
    for (const yaml::Node *child : node.children) {
        if (const yaml::Node *found = findMask(*child))
            return found;
    }
    return node.isString() && holdsMask(node.string()) ? &node : nullptr;
}

/// A stored text has masks where a secret was copied, say into a command.
Result<Payload> withoutMasks(const Payload &payload)
{
    const yaml::Node *masked =
        payload.file.givesSecrets() ? findMask(treeOf(payload.file).root()) : nullptr;
    if (!masked)
        return payload;
    return fail("secret-masked"_L1,
                Tr::tr("****** stands where a secret was left out. Put a <% $secrets.NAME %> tag "
                       "there. If the asterisks are meant, use more or fewer than six."),
                masked->range);
}

Result<Payload> withInstances(Payload payload)
{
    SetFields additions;
    const QList<Role> roles = payload.file.jobs().first().roles;
    for (qsizetype index = 0; index < roles.size(); ++index) {
        if (roles[index].instances)
            continue;
        additions.edits.append(SetField{{Field::Instances, index}, u"1"_s});
        payload.changes
            << Tr::tr("Added \"instances: 1\" to the role %1, since the server fails without it.")
                   .arg(roles[index].name);
    }
    if (additions.edits.isEmpty())
        return payload;
    Result<JobFile> edited = payload.file.edited(additions);
    if (!edited) {
        payload.changes << Tr::tr("Wrote out the aliases, so that each role can have that key.");
        edited = yaml::inBlockStyle(treeOf(payload.file)).and_then([&](const yaml::Tree &tree) {
            return JobFile::read(tree.text()).edited(additions);
        });
    }
    return edited.map([&](const JobFile &file) { return Payload{file, payload.changes}; });
}

/// Masks as the server does before it shows a job to other users, and checks what is left.
bool getsMasked(const JobFile &file)
{
    static const QRegularExpression section(uR"((*ANYCRLF)^secrets:[\s\S]*?(?=^\w|\z))"_s,
                                            QRegularExpression::MultilineOption);
    QString text = QString::fromUtf8(file.text());
    const QRegularExpressionMatch match = section.match(text);
    if (!match.hasMatch())
        return false;
    text.replace(match.capturedStart(), match.capturedLength(), "secrets: \"******\"\n"_L1);
    const Result<yaml::Tree> masked = yaml::Tree::parse(text.toUtf8(), yaml::jsYaml3);
    const auto entries = treeOf(file).root().entries;
    return masked && masked->root().entries.size() == entries.size()
           && std::ranges::all_of(entries, [&](const yaml::Entry &entry) {
                  const yaml::Node &left = masked->root()[entry.key->text];
                  return entry.key->text == "secrets" ? left.text == secretMask
                                                      : sameMeaning(left, *entry.value);
              });
}

/// The key of the secrets and the one after it are where the server's masking starts and ends.
JobFile withPlainKeys(const JobFile &file)
{
    Splices splices;
    const auto written = treeOf(file).root().children;
    for (size_t i = 0; i < written.size(); i += 2) {
        if (written[i]->text == "secrets" || (i > 0 && written[i - 2]->text == "secrets"))
            splices.append({written[i]->range, toBytes(written[i]->text)});
    }
    return JobFile::read(spliced(file.text(), splices), &file.format());
}

Result<Payload> madeMaskable(Payload payload)
{
    const yaml::Node &secrets = treeOf(payload.file).root()["secrets"];
    if (secrets.entries.empty() || getsMasked(payload.file))
        return payload;
    if (const JobFile plain = withPlainKeys(payload.file); !plain.firstError() && getsMasked(plain))
        return Payload{plain,
                       payload.changes << Tr::tr("Removed the quotes of the keys around the "
                                                 "secrets, so that the server masks just those.")};
    const Result<yaml::Tree> block = yaml::inBlockStyle(treeOf(payload.file));
    if (const JobFile file = JobFile::read(block ? block->text() : QByteArray());
        block && getsMasked(file))
        return Payload{file,
                       payload.changes << Tr::tr("Rewrote the text in block style, since the "
                                                 "server could not mask its secrets otherwise.")};
    return fail(
        "secrets-readable"_L1,
        Tr::tr("Every user of the cluster could read these secrets. Write the file in block "
               "style, with secrets: at the start of a line."),
        secrets.range);
}

} // namespace

Result<Payload> Payload::of(const JobFile &file)
{
    return withinLimit({file, {}})
        .and_then(withoutMasks)
        .and_then(withInstances)
        .and_then(madeMaskable)
        .and_then(withinLimit);
}

} // namespace jobsmith::openpai
