#include "job/Field.h"

namespace jobsmith {

FieldRef subjectOf(const JobEdit &edit)
{
    const auto subject = []<typename Edit>(const Edit &one) -> FieldRef {
        if constexpr (requires { one.field; })
            return one.field;
        else if constexpr (requires { one.edits; })
            return one.edits.value(0).field;
        else if constexpr (requires { one.role; })
            return {.field = Field::RoleName, .role = one.role, .job = one.job};
        else
            return {.job = one.job};
    };
    return std::visit(subject, edit);
}

} // namespace jobsmith
