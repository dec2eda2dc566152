#include "formats/yamlfile/PastedText.h"

#include "core/Splice.h"
#include "core/Tr.h"

namespace jobsmith {
namespace {

bool isCommandKey(std::string_view key)
{
    return key == "command" || key == "args" || key == "commands" || key.ends_with("Commands");
}

struct PastedTextFinder
{
    const yaml::Tree &tree;
    const ParsedFile &file;
    Report &report;

    void warn(QLatin1StringView code, const QString &message, const yaml::Node &scalar,
              std::string_view part) const
    {
        const size_t found = tree.source(scalar).find(part);
        const qsizetype begin = scalar.range.begin + qsizetype(found);
        const TextRange range =
            found == nowhere ? scalar.range : TextRange{begin, begin + std::ssize(part)};
        report.warn(code, message, range, file.fieldAt(range.begin));
    }

    void checkCommand(const yaml::Node &command) const
    {
        for (const std::string_view pasted : {"\u00A0", "“", "‘", " –"}) {
            if (contains(command.text, pasted))
                warn("command-typography"_L1,
                     Tr::tr(
                         "The shell does not take a non-breaking space, a curly quote or a long "
                         "dash for the plain one. If this was pasted from a page, type it again."),
                     command, pasted);
        }
    }

    void checkUnquoted(const yaml::Node &scalar) const
    {
        if (contains(scalar.text, "\u00A0"))
            warn("pasted-text"_L1,
                 Tr::tr("This is a non-breaking space, which YAML takes for a letter. Replace it "
                        "with an ordinary space."),
                 scalar, "\u00A0");
        for (const std::string_view quote : {"“", "‘"}) {
            if (scalar.text.starts_with(quote))
                warn("pasted-text"_L1,
                     Tr::tr("This is a curly quote, which YAML takes for a part of the value. "
                            "Replace it with a straight one."),
                     scalar, quote);
        }
    }

    /// `key` is the nearest one above the node.
    void check(const yaml::Node &node, std::string_view key) const
    {
        if (report.isFull(Severity::Warning) || key == "description" || key == "annotations")
            return;
        if (isCommandKey(key))
            checkCommand(node);
        else if (node.isScalar() && node.style == yaml::Style::Plain)
            checkUnquoted(node);

        for (size_t i = 0; i < node.children.size(); ++i) {
            const bool isValue = node.isMap() && i % 2 == 1;
            check(*node.children[i], isValue ? node.children[i - 1]->text : key);
        }
    }
};

void findQuoted(const yaml::Node &node, std::string_view key, QList<TextRange> &ranges)
{
    const bool isQuoted =
        node.style == yaml::Style::SingleQuoted || node.style == yaml::Style::DoubleQuoted;
    if (isQuoted && !isCommandKey(key))
        ranges << node.range;
    for (size_t i = 0; i < node.children.size(); ++i)
        findQuoted(*node.children[i], node.isMap() && i % 2 == 1 ? node.children[i - 1]->text : key,
                   ranges);
}

} // namespace

std::optional<QuickFix> fixOfNonBreakingSpaces(const QByteArray &text, yaml::Dialect dialect,
                                               const Diagnostic &problem)
{
    const QByteArray space = "\u00A0";
    if (!text.mid(problem.range.begin, space.size()).startsWith(space))
        return std::nullopt;
    // Only the mended text can be read, to find its quotes.
    const QByteArray plain = QByteArray(text).replace(space, " ");
    QList<TextRange> quoted;
    if (const Result<yaml::Tree> tree = yaml::Tree::parse(plain, dialect)) {
        for (const yaml::Node *document : tree->documents())
            findQuoted(*document, {}, quoted);
    }
    Splices splices;
    qsizetype count = 0;
    for (qsizetype at = 0; (at = text.indexOf(space, at)) >= 0; at += space.size()) {
        const qsizetype inPlain = at - count++;
        const auto around = std::ranges::upper_bound(quoted, inPlain, {}, &TextRange::end);
        if (around == quoted.end() || around->begin > inPlain)
            splices.append({{at, at + space.size()}, " "});
    }
    return QuickFix{Tr::tr("Replace all non-breaking spaces"), spliced(text, splices)};
}

void warnOfPastedText(const yaml::Tree &tree, const ParsedFile &file, Report &report)
{
    // In UTF-8, each character that is looked for starts with one of these bytes.
    if (!tree.text().contains('\xC2') && !tree.text().contains('\xE2'))
        return;
    for (const yaml::Node *document : tree.documents())
        PastedTextFinder{tree, file, report}.check(*document, {});
}

} // namespace jobsmith
