#include "formats/yamlfile/TemplateText.h"

#include "core/Tr.h"

#include <QRegularExpression>

namespace jobsmith {
namespace {

Error templateError(TextRange range, bool isForShell)
{
    return {"template"_L1,
            isForShell ? Tr::tr("This is a template with ${…} placeholders, not a manifest. Fill "
                                "them in first, for example with envsubst, and open the result.")
                       : Tr::tr("This is a Helm or Jinja template, not a manifest. Render it "
                                "first, for example with helm template, and open the result."),
            range};
}

} // namespace

std::optional<Error> findTemplateTag(const QByteArray &text, const Result<yaml::Tree> &tree)
{
    static const QRegularExpression tag(uR"(^[ \t]*(?:- +)?(?:[\w./"'-]+: +)?\K\{[{%].*)"_s,
                                        QRegularExpression::MultilineOption);
    if ((!text.contains("{{") && !text.contains("{%")) || !text.contains("apiVersion"))
        return std::nullopt;
    // YAML reads {{ name }} as a map, and a script may hold such a line in earnest.
    const std::function<bool(const yaml::Node &, qsizetype)> isInText = [&](const yaml::Node &node,
                                                                            qsizetype offset) {
        return node.range.begin <= offset && offset < node.range.end
               && (node.isScalar()
                   || std::ranges::any_of(
                       node.children,
                       [&](const yaml::Node *child) { return isInText(*child, offset); }));
    };
    // Latin-1 keeps offsets in bytes.
    for (const QRegularExpressionMatch &match : tag.globalMatch(QString::fromLatin1(text))) {
        if (!tree || std::ranges::none_of(tree->documents(), [&](const yaml::Node *root) {
                return isInText(*root, match.capturedStart());
            }))
            return templateError({match.capturedStart(), match.capturedEnd()}, false);
    }
    return std::nullopt;
}

std::optional<Error> findPlaceholder(const yaml::Node &value)
{
    const bool isForShell = contains(value.text, "${");
    return isForShell || contains(value.text, "{{")
               ? std::optional(templateError(value.range, isForShell))
               : std::nullopt;
}

} // namespace jobsmith
