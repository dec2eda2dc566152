#pragma once

#include <Qsci/qscilexercustom.h>
#include <string_view>

namespace jobsmith {

/// Colours and folds YAML. QScintilla's own lexer takes the lines of a script under `- |` for keys.
class YamlLexer : public QsciLexerCustom
{
public:
    enum Style { Plain, Key, Constant, Comment, Punctuation, Placeholder, StyleCount };

    using QsciLexerCustom::QsciLexerCustom;

    const char *language() const override { return "YAML"; }
    QString description(int style) const override;
    void styleText(int start, int end) override;
};

} // namespace jobsmith
