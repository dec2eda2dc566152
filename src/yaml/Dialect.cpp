#include "yaml/Dialect.h"

#include "core/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <string>

namespace jobsmith::yaml {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

QRegularExpression wholeText(const QString &pattern,
                             QRegularExpression::PatternOptions options = {})
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern), options);
}

double decimal(std::string_view digits)
{
    double value = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (parsed.ec == std::errc::result_out_of_range)
        return contains(digits, "e-") || contains(digits, "E-") ? 0 : infinity;
    return value;
}

double inBase(std::string_view digits, int base)
{
    double value = 0;
    for (const char c : digits)
        value = value * base + (isDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
    return value;
}

double sexagesimal(std::string_view text)
{
    double value = 0;
    for (size_t colon = 0; colon != nowhere; text.remove_prefix(colon + 1)) {
        colon = text.find(':');
        value = value * 60 + decimal(text.substr(0, colon));
    }
    return value;
}

/// The value of a number that has neither sign nor underscores.
double magnitude(std::string_view text)
{
    if (text.starts_with("0b"))
        return inBase(text.substr(2), 2);
    if (text.starts_with("0x"))
        return inBase(text.substr(2), 16);
    if (contains(text, ":"))
        return sexagesimal(text);
    if (containsAnyOf(text, "iI"))
        return infinity;
    if (containsAnyOf(text, "nN"))
        return std::numeric_limits<double>::quiet_NaN();
    if (text.starts_with('0') && !containsAnyOf(text, ".eE"))
        return inBase(text, 8);
    return decimal(text);
}

std::optional<double> jsYaml3Number(std::string_view plain)
{
    if (std::ranges::all_of(plain, isDigit) && (plain.size() == 1 || plain.front() != '0'))
        return decimal(plain);

    static const QRegularExpression number =
        wholeText(uR"([-+]?(?: 0b_*[01][01_]* | 0x_*[[:xdigit:]][[:xdigit:]_]* | 0[0-7_]+
                   | [1-9][\d_]*(?::[0-5]?\d)+
                   | \d[\d_]*(?::[0-5]?\d)+\.[\d_]*
                   | (?:0|[1-9][\d_]*)(?:\.[\d_]*)?(?:[eE][-+]?\d+)?
                   | \.(?:inf|Inf|INF) )
            | \.[\d_]+(?:[eE][-+]?\d+)? | \.(?:nan|NaN|NAN))"_s,
                  QRegularExpression::ExtendedPatternSyntaxOption);
    if (plain.ends_with('_') || !number.match(toQString(plain)).hasMatch())
        return std::nullopt;

    std::string digits(plain.substr(isOneOf(plain.front(), "+-") ? 1 : 0));
    std::erase(digits, '_');
    return plain.front() == '-' ? -magnitude(digits) : magnitude(digits);
}

bool isTimestamp(std::string_view plain)
{
    static const QRegularExpression timestamp =
        wholeText(uR"(\d{4}-\d\d-\d\d
            | \d{4}-\d\d?-\d\d? (?:[Tt]|[ \t]+) \d\d?:\d\d:\d\d (?:\.\d*)?
              (?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)"_s,
                  QRegularExpression::ExtendedPatternSyntaxOption);
    return timestamp.match(toQString(plain)).hasMatch();
}

} // namespace

TypedScalar jsYaml3(std::string_view plain)
{
    if (plain.empty())
        return {ScalarType::Null};
    if (isDigit(plain.front()) || isOneOf(plain.front(), "+-.")) {
        if (const auto number = jsYaml3Number(plain))
            return {ScalarType::Number, *number};
        return {isTimestamp(plain) ? ScalarType::Timestamp : ScalarType::String};
    }
    if (plain == "~" || plain == "null" || plain == "Null" || plain == "NULL")
        return {ScalarType::Null};
    if (plain == "true" || plain == "True" || plain == "TRUE")
        return {ScalarType::Boolean, 1};
    if (plain == "false" || plain == "False" || plain == "FALSE")
        return {ScalarType::Boolean, 0};
    return {};
}

TypedScalar goYaml(std::string_view plain)
{
    constexpr std::array yes{"y", "Y", "yes", "Yes", "YES", "on", "On", "ON"};
    constexpr std::array no{"n", "N", "no", "No", "NO", "off", "Off", "OFF"};
    if (plain.size() <= 3 && std::ranges::count(yes, plain) + std::ranges::count(no, plain) > 0)
        return {ScalarType::Boolean, double(std::ranges::count(yes, plain))};
    if (contains(plain, ":"))
        return {};
    if (plain.starts_with("0o") && plain.size() > 2
        && plain.find_first_not_of("01234567", 2) == nowhere)
        return {ScalarType::Number, inBase(plain.substr(2), 8)};
    const TypedScalar typed = jsYaml3(plain);
    if (typed.type == ScalarType::String && std::ranges::all_of(plain, isDigit))
        return {ScalarType::Number, decimal(plain)}; // 08 is no octal number.
    return typed.type == ScalarType::Timestamp ? TypedScalar() : typed;
}

bool someDialectRetypes(std::string_view plain)
{
    // Wider than any one dialect: a needless pair of quotes harms nobody.
    static const QRegularExpression typed =
        wholeText(uR"(~ | null | true | false | yes | no | on | off | y | n | << | =
            | [-+]?(?: 0[box][[:xdigit:]_]+ | \.inf | \.nan
                     | (?:\d[\d_]*(?::[\d_]+)*(?:\.[\d_.]*)? | \.[\d_.]*) (?:e[-+]?\d+)? )
            | \d{4}-\d\d?-\d\d? (?:[t \t].*)?)"_s,
                  QRegularExpression::ExtendedPatternSyntaxOption
                      | QRegularExpression::CaseInsensitiveOption);
    return plain.empty() || typed.match(toQString(plain)).hasMatch();
}

TypedScalar pyYaml(std::string_view plain)
{
    static const QRegularExpression number =
        wholeText(uR"([-+]?(?: 0b[01_]+ | 0x[[:xdigit:]_]+ | 0[0-7_]* | [1-9][\d_]*(?::[0-5]?\d)*
                             | \d[\d_]*\.[\d_]*(?:[eE][-+]\d+)? | \d[\d_]*(?::[0-5]?\d)+\.[\d_]*
                             | \.(?:inf|Inf|INF) )
                      | \.\d[\d_]*(?:[eE][-+]\d+)? | \.(?:nan|NaN|NAN))"_s,
                  QRegularExpression::ExtendedPatternSyntaxOption);
    if (plain.empty() || !(isDigit(plain.front()) || isOneOf(plain.front(), "+-.")))
        return plain.size() == 1 ? jsYaml3(plain) : goYaml(plain);
    if (!number.match(toQString(plain)).hasMatch())
        return {isTimestamp(plain) ? ScalarType::Timestamp : ScalarType::String};
    std::string digits(plain.substr(isOneOf(plain.front(), "+-") ? 1 : 0));
    std::erase(digits, '_');
    return {ScalarType::Number, plain.front() == '-' ? -magnitude(digits) : magnitude(digits)};
}

} // namespace jobsmith::yaml
