#pragma once

#include "yaml/Tree.h"

namespace jobsmith::openpai::v1 {

/// JSON as people write it, with `//` and `/* */` comments and trailing commas.
struct LenientJson
{
    struct Comment
    {
        TextRange range;
        QStringList lines; ///< Without the marks around them.
    };

    yaml::Tree tree; ///< It has the offsets of the original text.
    QList<Comment> comments;

    [[nodiscard]] static Result<LenientJson> parse(const QByteArray &text);
};

} // namespace jobsmith::openpai::v1
