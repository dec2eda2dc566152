#pragma once

#include "core/Result.h"

#include <QTest>

/// Fails the test with the error's own message.
#define VERIFY_OK(result)                                                                          \
    do {                                                                                           \
        const auto &checked = (result);                                                            \
        QVERIFY2(checked.has_value(), checked ? "" : qPrintable(checked.error().message));         \
    } while (false)

/// Fails the test with the text that was searched.
#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const auto miss = jobsmith::test::missOf((text), (part));                                  \
        QVERIFY2(!miss, miss ? miss->constData() : "");                                            \
    } while (false)

#define TRY_CONTAINS(text, part)                                                                   \
    QTRY_VERIFY2_WITH_TIMEOUT((text).contains(part), qPrintable(text), 30'000)

namespace jobsmith::test {

inline QByteArray printable(const QByteArray &text)
{
    return text;
}

inline QByteArray printable(const QString &text)
{
    return text.toUtf8();
}

inline QByteArray printable(const QStringList &lines)
{
    return lines.join(u'\n').toUtf8();
}

/// The text, if it does not hold `part`.
template <typename Text, typename Part>
std::optional<QByteArray> missOf(const Text &text, const Part &part)
{
    return text.contains(part) ? std::nullopt : std::optional(printable(text));
}

/// The code of the error, or nothing on success.
template <typename T>
QString errorCode(const Result<T> &result)
{
    return result ? QString() : QString(result.error().code);
}

} // namespace jobsmith::test
