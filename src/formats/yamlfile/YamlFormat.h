#pragma once

#include "formats/Format.h"
#include "yaml/Tree.h"

namespace jobsmith {

namespace schema {
struct Rule;
}

/// What the formats in YAML share. Each adds its dialect, its description and its YamlFile.
class YamlFormat : public Format
{
public:
    const Syntax &syntax() const final;
    Result<ParsedFile::Pointer> parse(const QByteArray &text) const final;
    ParsedFile::Pointer recognize(const QByteArray &text) const final;
    CaretChoices completionAt(std::string_view text, qsizetype caret, const JobFile &known,
                              qsizetype job) const final;
    std::optional<QuickFix> fixOfSyntax(const QByteArray &text,
                                        const Diagnostic &problem) const final;

    virtual yaml::Dialect dialect() const = 0;
    virtual const schema::Rule &description() const = 0;
    /// If so, the last one counts.
    virtual bool allowsRepeatedKeys() const { return false; }
    virtual ParsedFile::Pointer fileOf(const yaml::Tree &tree) const = 0;

protected:
    /// A glance at the text, which spares parsing it for each format.
    virtual bool mayRecognize(const QByteArray &text) const = 0;
    virtual bool recognizes(const yaml::Tree &tree) const = 0;

private:
    Result<yaml::Tree> parseTree(const QByteArray &text) const;
};

} // namespace jobsmith
