#pragma once

#include "core/Splice.h"
#include "core/Text.h"

namespace jobsmith {

/// What stands in for a secret value wherever one is left out.
constexpr std::string_view secretMask = "******";
/// The mask within other text, where it must not be taken for a decoration or a YAML alias.
constexpr std::string_view inlineSecretMask = "secret-******";

/// A value of a job file that must not be stored or logged.
struct Secret
{
    enum class Place {
        Declared, ///< Where the format keeps secrets.
        Inline,   ///< Anywhere else. It is known by its look.
        Comment,  ///< No task gets it. If it may be a mere word, it has no `value` to look for.
    };

    QString name; ///< Finds the same secret in another version of the file.
    QByteArray value;
    TextRange range;
    bool isMisread = false; ///< YAML takes some of its text for something else.
    Place place = Place::Declared;

    bool isMasked() const
    {
        return viewOf(value) == secretMask || viewOf(value) == inlineSecretMask;
    }
};

} // namespace jobsmith
