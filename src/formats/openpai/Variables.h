#pragma once

// The PAI_* variables by name: what each means, and which a task really has.

#include "formats/Runtime.h"
#include "formats/openpai/Outline.h"
#include "job/Diagnostic.h"

#include <QHash>

namespace jobsmith::openpai {

/// Knows the names of the variables of one job, which it borrows.
class VariableNames
{
public:
    struct Meaning
    {
        QString text;
        bool isKnownAhead = true; ///< If not, the value is settled when the task starts.
    };

    explicit VariableNames(const Job &job);

    /// Null unless the tasks of `role` have a variable of that name. The more useful of two has the
    /// lower address.
    const Meaning *find(QStringView name, const Role &role) const;

private:
    bool matches(QStringView pattern, QStringView name, const Role &role) const;

    QHash<QString, const Role *> m_roles;
};

/// Warns of commands that use a variable which tasks do not have, since that ends them.
void warnOfUnsetVariables(const Outline &outline, const Job &job, Report &report);

} // namespace jobsmith::openpai
