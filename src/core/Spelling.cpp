#include "core/Spelling.h"

#include "core/Tr.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace jobsmith {
namespace {

// Bounds that keep a huge file from making suggestions slow.
constexpr qsizetype longestWord = 64;
constexpr qsizetype mostCandidates = 500;

QString folded(const QString &word)
{
    return word.toLower().remove(u'_').remove(u'-');
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
int editDistance(const QString &a, const QString &b)
{
    std::vector<int> beforeLast(b.size() + 1);
    std::vector<int> last(b.size() + 1);
    std::vector<int> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (int i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (int j = 1; j <= b.size(); ++j) {
            const int replaced = last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
        beforeLast.swap(last);
        last.swap(row);
    }
    return last.back();
}

} // namespace

QString closestWord(const QString &word, const QStringList &candidates)
{
    if (word.size() > longestWord || candidates.size() > mostCandidates)
        return {};
    const QString typed = folded(word);
    const int tolerance = std::max(1, int(typed.size()) / 3);
    QString best;
    int bestDistance = tolerance + 1;
    for (const QString &candidate : candidates) {
        if (candidate.size() > longestWord || candidate == word)
            continue;
        const QString known = folded(candidate);
        int distance = editDistance(typed, known);
        // "image" for "dockerImage", "memory" for "memoryMB".
        if (typed.size() >= 3 && (known.startsWith(typed) || known.endsWith(typed)))
            distance = std::min(distance, tolerance);
        if (distance < bestDistance && distance < typed.size()) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

QString didYouMean(const QString &word, const QStringList &candidates, const QString &otherwise)
{
    const QString closest = closestWord(word, candidates);
    return closest.isEmpty() ? otherwise : Tr::tr("Did you mean \"%1\"?").arg(closest);
}

QString freeName(const QString &stem, const std::function<bool(const QString &)> &isTaken)
{
    QString name = stem;
    for (int number = 2; isTaken(name); ++number)
        name = stem + QString::number(number);
    return name;
}

QString freeName(const QString &stem, const QStringList &taken)
{
    return freeName(stem, [&](const QString &name) { return taken.contains(name); });
}

} // namespace jobsmith
