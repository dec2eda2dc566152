#pragma once

#include <QList>
#include <QString>

#include <variant>

namespace jobsmith {

/// What the form and `set` can change, whatever the format calls it.
enum class Field {
    Name,
    Queue,
    Retries,
    Parameter,
    RoleName, ///< This and all below belong to a role.
    Image,
    Instances,
    Gpu,
    Cpu,
    MemoryMB,
    ShmMB,
    SkuType,
    SkuCount,
    Commands,
};

constexpr bool belongsToRole(Field field)
{
    return field >= Field::RoleName;
}

/// One field of one file.
struct FieldRef
{
    Field field = Field::Name;
    qsizetype role = 0; ///< Stays 0 for a field of the job.
    QString key = {};   ///< Which parameter.
    qsizetype job = 0;

    bool operator==(const FieldRef &) const = default;
};

/// How a format presents a field. It feeds the form, the checks of input and the CLI's help.
struct FieldSpec
{
    enum class Type { Text, Integer, Lines };

    Field field;
    QString name; ///< As `set` spells it.
    Type type;
    QString label;
    QString help;
    QString placeholder = {}; ///< What applies while the field is empty.
    bool isOptional = false;  ///< Emptying an optional field removes it from the file.
};

struct SetField
{
    FieldRef field;
    QString text;
};

/// Fields that change together or not at all. The first is the one that the user is changing.
struct SetFields
{
    QList<SetField> edits;
};

struct AddRole
{
    qsizetype job = 0;
};

struct RemoveRole
{
    qsizetype role = 0;
    qsizetype job = 0;
};

using JobEdit = std::variant<SetField, SetFields, AddRole, RemoveRole>;

} // namespace jobsmith
