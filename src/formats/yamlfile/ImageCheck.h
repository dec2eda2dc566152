#pragma once

#include "job/Diagnostic.h"
#include "job/ImageReference.h"
#include "yaml/Node.h"

namespace jobsmith {

/// Servers accept any text as an image, and the task then never starts.
inline void warnOfInvalidImage(const yaml::Node &image, const std::optional<FieldRef> &field,
                               Report &report)
{
    const Result<ImageReference> parsed = ImageReference::parse(image.string());
    if (image.isString() && !parsed && parsed.error().code == "image-invalid"_L1)
        report.warn(parsed.error().code, parsed.error().message, image.range, field);
}

} // namespace jobsmith
