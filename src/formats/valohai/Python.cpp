#include "formats/valohai/Python.h"

#include "core/Tr.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace jobsmith::valohai {
namespace {

using yaml::Node;

QString printedFloat(double number)
{
    if (!std::isfinite(number)
        || (number != 0 && (std::abs(number) < 1e-4 || std::abs(number) >= 1e16)))
        return QString::number(number, 'e', QLocale::FloatingPointShortest);
    const QString digits = QString::number(number, 'f', QLocale::FloatingPointShortest);
    return digits.contains(u'.') ? digits : digits + ".0"_L1;
}

QString represented(const Node &value)
{
    if (!value.isString())
        return printed(value);
    QString text = value.string().replace(u'\\', uR"(\\)"_s).replace(u'\n', uR"(\n)"_s);
    if (text.contains(u'\'') && !text.contains(u'"'))
        return u'"' + text + u'"';
    return u'\'' + text.replace(u'\'', uR"(\')"_s) + u'\'';
}

Result<QString> withSpec(const QString &spec, const QString &text, std::optional<double> number)
{
    static const QRegularExpression parts(uR"(\A(0?)(\d{0,3})(?:\.(\d{1,2}))?([dfegs]?)\z)"_s);
    const QRegularExpressionMatch match = parts.match(spec);
    const QString kind = match.captured(4);
    if (!match.hasMatch())
        return fail("unsupported-template"_L1,
                    Tr::tr("Jobsmith does not know the format \"%1\".").arg(spec));
    if ((kind == u's' && number) || (!kind.isEmpty() && kind != u's' && !number)
        || (kind == u'd' && text.contains(u'.')))
        return fail(malformedCode,
                    Tr::tr("The format \"%1\" is not for a value of this type.").arg(spec));
    const int width = match.captured(2).toInt();
    const int precision = match.hasCaptured(3) ? match.captured(3).toInt() : -1;
    if (!number)
        return (precision < 0 ? text : text.left(precision)).leftJustified(width);
    const bool staysAsPrinted = kind == u'd' || (kind.isEmpty() && precision < 0);
    const QString digits =
        staysAsPrinted ? text
                       : QString::number(*number, kind.isEmpty() ? 'g' : kind.front().toLatin1(),
                                         precision < 0 ? 6 : precision);
    if (match.captured(1).isEmpty())
        return digits.rightJustified(width);
    return digits.startsWith(u'-') ? u'-' + digits.sliced(1).rightJustified(width - 1, u'0')
                                   : digits.rightJustified(width, u'0');
}

} // namespace

bool isFloat(const Node &value)
{
    return value.number() && contains(value.text, ".");
}

QString printed(const Node &value)
{
    static const QRegularExpression decimal(uR"(\A-?[1-9]\d*\z)"_s);
    if (value.isList())
        return printed(QList<const Node *>(value.items.begin(), value.items.end()));
    if (value.is(yaml::ScalarType::Boolean))
        return value.scalar.number != 0 ? u"True"_s : u"False"_s;
    if (isFloat(value))
        return printedFloat(value.scalar.number);
    // Python's integers have no limit, where a double would round.
    if (value.number() && !value.string().contains(decimal))
        return QString::number(value.scalar.number, 'f', 0);
    return value.hasValue() ? value.string() : u"None"_s;
}

QString printed(const QList<const Node *> &values)
{
    QStringList items;
    for (const Node *value : values)
        items.append(represented(*value));
    return u'[' + items.join(u", ") + u']';
}

QString quotedWord(const QString &word)
{
    static const QRegularExpression harmless(uR"(\A[\w@%+=:,./-]+\z)"_s);
    return word.contains(harmless) ? word
                                   : u'\'' + QString(word).replace(u'\'', uR"('"'"')"_s) + u'\'';
}

QJsonValue jsonOf(const Node &value)
{
    if (value.isMap()) {
        QJsonObject object;
        for (const auto &[key, member] : value.entries)
            object.insert(key->string(), jsonOf(*member));
        return object;
    }
    if (value.isList()) {
        QJsonArray array;
        for (const Node *item : value.items)
            array.append(jsonOf(*item));
        return array;
    }
    if (value.is(yaml::ScalarType::Boolean))
        return value.scalar.number != 0;
    bool isInteger = false;
    if (const qint64 integer = printed(value).toLongLong(&isInteger); value.number())
        return isInteger ? QJsonValue(integer) : QJsonValue(value.scalar.number);
    return value.hasValue() ? QJsonValue(value.string()) : QJsonValue();
}

Result<QString> formatted(const QString &pattern, const FormatValues &values)
{
    static const QRegularExpression token(
        uR"(\{\{|\}\}|\{([^{}:!]*)(?:!s)?(?::([^{}]*))?\}|[{}]|[^{}]+)"_s);
    QString result;
    for (const QRegularExpressionMatch &match : token.globalMatch(pattern)) {
        const QString whole = match.captured();
        const QString field = match.captured(1);
        if (whole == u'{' || whole == u'}')
            return fail(malformedCode, Tr::tr("It has a brace without its partner."));
        if (!match.hasCaptured(1)) {
            result += whole == "{{"_L1 || whole == "}}"_L1 ? whole.first(1) : whole;
            continue;
        }
        if (field != "name"_L1 && field != "value"_L1 && field != u'v')
            return fail("unknown-field"_L1,
                        Tr::tr("It has the field {%1}, and only {name}, {value} and {v} exist.")
                            .arg(field));
        const Result<QString> text = field == "name"_L1
                                         ? withSpec(match.captured(2), values.name, {})
                                         : withSpec(match.captured(2), values.text, values.number);
        if (!text)
            return text;
        result += *text;
    }
    return result;
}

} // namespace jobsmith::valohai
