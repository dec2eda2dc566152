#include "analysis/MetricLine.h"

#include "core/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace jobsmith {
namespace {

constexpr size_t longestName = 80;
constexpr size_t mostReadings = 200;

bool isLetter(char c)
{
    return (isWordCharacter(c) && !isDigit(c)) || static_cast<unsigned char>(c) >= 0x80;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> lowerCaseWords)
{
    return std::ranges::any_of(lowerCaseWords, [word](std::string_view known) {
        return std::ranges::equal(word, known, {},
                                  [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    });
}

/// Takes a number off the front of `text`.
inline std::optional<double> takeNumber(std::string_view &text)
{
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc())
        return std::nullopt;
    text.remove_prefix(end - text.data());
    return value;
}

/// Takes off digits in groups of three, as in 1,234,567. Any other comma between digits is a
/// decimal comma or makes a list, and so there is no telling the number.
std::optional<double> takeDigitGroups(std::string_view &text)
{
    static const QRegularExpression grouped(
        uR"(\A[-+]?[1-9]\d{0,2}([,_]\d{3})++(\.\d++)?+(?![,_]?\d))"_s);
    constexpr size_t longestNumber = 64;
    QString digits = grouped.match(toQString(text.substr(0, longestNumber))).captured();
    if (digits.isEmpty())
        return std::nullopt;
    text.remove_prefix(digits.size());
    return digits.remove(u',').remove(u'_').toDouble();
}

/// Takes off a number whose digits may be in groups.
inline std::optional<double> takeGroupedNumber(std::string_view &text)
{
    const std::string_view whole = text;
    std::optional<double> value = takeNumber(text);
    if (value && text.size() >= 2 && (text[0] == ',' || text[0] == '_') && isDigit(text[1])) {
        text = whole;
        value = takeDigitGroups(text);
    }
    return value;
}

/// Of what a library prints before a single number, as in `np.float64(0.5)`.
size_t sizeOfNumberType(std::string_view text)
{
    static const QRegularExpression type(
        uR"(\A(?:(?:(?:np|numpy|jnp|tf|torch)\.)?(?:[Tt]ensor|[Aa]rray|DeviceArray|(?:float|u?int)\d+)\()"
        uR"((?:\[+(?=[^,\]\s]+\]))?|Decimal\('|<tf\.Tensor: shape=\(\), dtype=\w+, numpy=))"_s);
    return type.match(QString::fromLatin1(toBytes(text.substr(0, longestName)))).capturedLength();
}

inline void skipNumberType(std::string_view &text)
{
    if (!text.empty() && !isDigit(text.front()) && isOneOf(text.front(), "<ntTaAjDfi"))
        text.remove_prefix(sizeOfNumberType(text));
}

/// Python's escapes for a byte and for a quote are turned into JSON's first.
std::string unescaped(std::string_view key)
{
    if (!contains(key, "\\") || key.size() > 6 * longestName)
        return std::string(key);
    const QByteArray json = toBytes(key).replace("\\x", "\\u00").replace("\\'", "'");
    return QJsonDocument::fromJson("[\"" + json + "\"]")[0].toString(toQString(key)).toStdString();
}

void skipBlanksIn(std::string_view &text)
{
    text.remove_prefix(std::ranges::find_if_not(text, isBlank) - text.begin());
}

/// Those of one line, which it adds to the end of a longer list.
class LineReadings
{
public:
    explicit LineReadings(std::vector<Reading> &all)
        : m_all(all)
        , m_first(std::ssize(all))
    {
    }

    bool has(std::string_view name) const
    {
        return std::ranges::count(m_all.begin() + m_first, m_all.end(), name, &Reading::name) > 0;
    }

    void add(std::string_view name, double value, bool isOnlyAxis = false)
    {
        if (name.empty() || name.size() > longestName || m_all.size() - m_first >= mostReadings
            || has(name))
            return;
        Reading &reading = m_all.emplace_back();
        reading.name += name;
        reading.value = value;
        reading.isOnlyAxis = isOnlyAxis;
    }

private:
    std::vector<Reading> &m_all;
    qsizetype m_first;
};

/// Takes a quoted string off the front of `text`, and yields what is between its quotes.
std::string_view takeString(std::string_view &text)
{
    size_t end = 1;
    while (end < text.size() && text[end] != text.front())
        end += text[end] == '\\' ? 2 : 1;
    const std::string_view content = text.substr(1, end - 1);
    text.remove_prefix(std::min(end + 1, text.size()));
    return content;
}

/// A JSON parser would refuse Python's NaN and its dicts. Keys within keys are joined by dots.
class ObjectReader
{
public:
    explicit ObjectReader(LineReadings &readings)
        : m_readings(readings)
    {
    }

    void read(std::string_view rest)
    {
        while (!rest.empty()) {
            const char c = rest.front();
            if (c == '"' || c == '\'') {
                readString(rest);
                continue;
            }
            if (const std::optional<double> value =
                    m_key.empty() ? std::nullopt : takeNumber(rest)) {
                noteValue(*value);
                continue;
            }
            rest.remove_prefix(1);
            if (c == '{')
                m_prefixes.push_back(
                    m_key.empty() ? m_prefixes.back()
                                  : (m_prefixes.back() + m_key + '.').substr(0, longestName));
            else if (c == '}' && m_prefixes.size() > 1)
                m_prefixes.pop_back();
            m_openLists += int(c == '[') - int(c == ']');
            if (!isBlank(c))
                m_key.clear();
        }
    }

private:
    void readString(std::string_view &rest)
    {
        const bool isPythons = rest.front() == '\'';
        std::string_view content = takeString(rest);
        skipBlanksIn(rest);
        if (rest.starts_with(':')) {
            rest.remove_prefix(1);
            m_key = unescaped(content);
            skipBlanksIn(rest);
            skipNumberType(rest);
            return;
        }
        // JSON has no other way to say NaN, and Hugging Face's trainer quotes what it has rounded.
        const std::optional<double> value = takeNumber(content);
        if (value && content.empty() && !m_key.empty() && (isPythons || !std::isfinite(*value)))
            noteValue(*value);
        m_key.clear();
    }

    void noteValue(double value)
    {
        if (m_openLists == 0)
            m_readings.add(m_prefixes.back() + m_key, value);
        m_key.clear();
    }

    LineReadings &m_readings;
    std::vector<std::string> m_prefixes{1};
    std::string m_key;
    int m_openLists = 0;
};

/// The name that `text` ends with; empty if it is a flag, a path or a part of an address.
std::string_view nameAtEndOf(std::string_view text)
{
    text = trimmed(text);
    size_t start = text.size();
    while (start > 0
           && (isLetter(text[start - 1]) || isDigit(text[start - 1])
               || isOneOf(text[start - 1], "/.@-")))
        --start;
    if (start == text.size() || !isLetter(text[start])
        || (start > 0 && isOneOf(text[start - 1], "?&$%\\")))
        return {};
    // "train loss" and "val loss" are two metrics.
    if (start > 1 && text[start - 1] == ' ' && isLetter(text[start - 2])) {
        const size_t word = text.find_last_of(" \t,;:|[(", start - 2) + 1;
        if (isAmong(text.substr(word, start - 1 - word),
                    {"train", "training", "val", "valid", "validation", "test", "eval", "avg",
                     "average", "mean", "best", "learning"}))
            start = word;
    }
    return text.substr(start);
}

/// Whether a number ends before `rest`, and is not a time, an address, a size or a bar's share.
bool endsANumber(std::string_view rest, std::string_view name)
{
    if (rest.starts_with('/'))
        return isAmong(name, {"epoch", "step", "iter", "iteration"});
    if (rest.starts_with('%') && !rest.starts_with("%|"))
        rest.remove_prefix(1);
    if (rest.starts_with('.'))
        rest.remove_prefix(1);
    return rest.empty() || isOneOf(rest.front(), " \t,;)]}|>") || rest.starts_with("')")
           || (rest.starts_with(": ") && contains(rest, "%|"));
}

/// LightGBM repeats a name for each data set, as in "training's l2: 1  valid_1's l2: 2".
std::string_view withOwner(const LineReadings &readings, std::string_view line,
                           std::string_view name)
{
    const std::string_view before = line.substr(0, name.empty() ? 0 : name.data() - line.data());
    if (!before.ends_with("'s ") || !readings.has(name))
        return name;
    return line.substr(0, before.size() + name.size())
        .substr(before.find_last_of(" \t", before.size() - 2) + 1);
}

/// Without a sign, only names that are sure to be a metric's count. Prose is full of other numbers.
bool needsNoSign(std::string_view name)
{
    const std::string_view last = name.substr(name.find_last_of(" _/-") + 1);
    return isAmong(last, {"loss", "acc",        "accuracy", "acc@1", "acc@5", "prec@1", "prec@5",
                          "ppl",  "perplexity", "lr",       "mfu",   "bleu",  "wer",    "cer",
                          "f1",   "auc",        "reward",   "norm",  "mse",   "rmse",   "mae"});
}

/// Reads "loss 3.1", "loss is 3.1", "iter 10" and "Epoch [3/20]" at the digit that starts them.
void addUnsigned(LineReadings &readings, std::string_view line, size_t start)
{
    const size_t reach = std::min(start, 2 * longestName);
    std::string_view before = trimmed(line.substr(start - reach, reach));
    const bool isBracketed = before.ends_with('[');
    if (isBracketed)
        before = trimmed(before.substr(0, before.size() - 1));
    if (isBracketed && before.ends_with(':'))
        before.remove_suffix(1);
    if (before.ends_with(" is"))
        before.remove_suffix(3);
    if (before.empty() ? !isBracketed : isOneOf(before.back(), "=:,|"))
        return;
    std::string_view rest = line.substr(start);
    const std::optional<double> value = takeGroupedNumber(rest);
    // Gradient boosting starts each line with its round.
    const std::string_view name =
        before.empty() && rest.starts_with("]\t") ? "iteration" : nameAtEndOf(before);
    if (!value)
        return;
    if (isAmong(name, {"epoch", "step", "iter", "iteration", "global_step"}))
        readings.add(name, *value, true);
    else if (!isBracketed && needsNoSign(name) && endsANumber(rest, name))
        readings.add(name, *value);
}

inline bool startsANumber(std::string_view line, size_t at)
{
    if (at == 0 || (!isBlank(line[at - 1]) && line[at - 1] != '['))
        return false;
    return isDigit(line[at]) || line[at] == '-' || line.substr(at, 3) == "nan"
           || line.substr(at, 3) == "inf";
}

void addPairs(LineReadings &readings, std::string_view line)
{
    for (size_t sign = 0; sign < line.size(); ++sign) {
        if (line[sign] != '=' && line[sign] != ':') {
            if (startsANumber(line, sign))
                addUnsigned(readings, line, sign);
            continue;
        }
        std::string_view rest = line.substr(sign + 1);
        skipBlanksIn(rest);
        skipNumberType(rest);
        const std::string_view number = rest;
        const std::optional<double> value = takeGroupedNumber(rest);
        if (!value)
            continue;
        const size_t reach = std::min(sign, 2 * longestName);
        const std::string_view name = nameAtEndOf(line.substr(sign - reach, reach));
        // As in localhost:8080 and train.py:12.
        const bool isPlace = line[sign] == ':' && !isBlank(line[sign + 1]) && std::isfinite(*value)
                             && !containsAnyOf(number.substr(0, number.size() - rest.size()), ".e")
                             && !isAmong(name, {"epoch", "step", "iter"});
        // As in "Train: 3 [50/1251]".
        const bool isCount = rest.starts_with(" [") && isAmong(name, {"train", "test", "val"});
        if (!isPlace && !isCount && endsANumber(rest, name))
            readings.add(withOwner(readings, line, name), *value);
        sign = rest.data() - line.data() - 1; // A type may hold a sign of its own.
    }
}

/// As in "| loss | 7.9 |", which Stable-Baselines3 prints.
void addBoxedPair(LineReadings &readings, std::string_view line)
{
    const size_t middle = line.find('|', 1);
    std::string_view rest = trimmed(line.substr(middle + 1));
    if (const std::optional<double> value = takeNumber(rest); value && trimmed(rest) == "|")
        readings.add(nameAtEndOf(line.substr(1, middle - 1)), *value);
    else
        addPairs(readings, line);
}

} // namespace

void appendReadingsIn(std::string_view line, std::vector<Reading> &readings)
{
    line = trimmed(line);
    if (line.starts_with("[jobsmith] ") || line.starts_with("[valohai] "))
        return;
    LineReadings own(readings);
    // A logger or a bar may have put something in front of it.
    const size_t brace = line.ends_with('}') ? line.find('{') : nowhere;
    if (brace != nowhere && isOneOf(trimmed(line.substr(brace + 1)).front(), "\"'"))
        ObjectReader(own).read(line.substr(brace));
    else if (line.starts_with('|') && std::ranges::count(line, '|') == 3)
        addBoxedPair(own, line);
    else
        addPairs(own, line);
}

bool isConfiguration(std::string_view line)
{
    return std::ranges::any_of(std::array{"Namespace(", "Config(", "Arguments(", "Args(",
                                          "onfig: {", "rgs: {", "arameters: {", "params: {"},
                               [line](std::string_view mark) { return contains(line, mark); });
}

bool isKerasBar(std::string_view line)
{
    line = trimmed(line);
    const size_t slash = line.find_first_not_of("0123456789");
    return slash != nowhere && slash > 0 && line[slash] == '/' && contains(line, " - ");
}

} // namespace jobsmith
