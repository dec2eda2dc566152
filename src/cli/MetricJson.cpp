#include "cli/MetricJson.h"

#include "core/Parallel.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <span>

namespace jobsmith::cli {
namespace {

/// With a comma before each.
QByteArray jsonNumbersOf(std::span<const double> values)
{
    constexpr qsizetype longestNumber = 24; // As -1.7976931348623157e+308.
    QByteArray json(std::ssize(values) * (1 + longestNumber), Qt::Uninitialized);
    char *next = json.data();
    for (const double value : values) {
        *next++ = ',';
        if (!std::isfinite(value)) // JSON has no NaN and no infinity.
            next = std::ranges::copy(std::string_view("null"), next).out;
        else if (std::trunc(value) == value && std::abs(value) < 0x1p53)
            next = std::to_chars(next, next + longestNumber, qint64(value)).ptr;
        else
            next = std::to_chars(next, next + longestNumber, value, std::chars_format::general).ptr;
    }
    json.truncate(next - json.constData());
    return json;
}

} // namespace

void writeJson(const Metrics &metrics, const std::function<void(const QByteArray &)> &write)
{
    constexpr qsizetype partSize = 32'768;
    write("{");
    for (const Series &series : metrics.series) {
        const std::string name =
            nlohmann::json(series.name().toStdString())
                .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        write((&series == metrics.series.constData() ? "" : ",") + QByteArray::fromStdString(name)
              + ":[");
        const auto format = [&values = series.values()](qsizetype part) {
            const qsizetype begin = part * partSize;
            const qsizetype end = std::min(begin + partSize, values.size());
            const QByteArray json = jsonNumbersOf(std::span(values).first(end).subspan(begin));
            return part == 0 ? json.sliced(1) : json;
        };
        makeInParallel((series.values().size() + partSize - 1) / partSize, format, write);
        write("]");
    }
    write("}\n");
}

} // namespace jobsmith::cli
