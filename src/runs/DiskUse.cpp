#include "runs/DiskUse.h"

#include "logs/LogShortening.h"
#include "runs/RunStore.h"

#include <QDirIterator>

namespace jobsmith {
namespace {

struct LongLog
{
    QString path;
    QDateTime ended;
};

Result<> cleanUpLogs(RunStore &store, const CleanUp &order, DiskUse &use,
                     const IsCancelled &isCancelled)
{
    QList<QFileInfo> longOnes;
    for (QDirIterator runs(store.folderOf({}), QDir::Dirs | QDir::NoDotAndDotDot);
         runs.hasNext() && !isCancelled();) {
        for (QDirIterator files(runs.next(), QDir::Files | QDir::NoSymLinks); files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            const qint64 size = file.suffix() == "log"_L1 ? file.size() : 0;
            use.logBytes += size;
            if (size > keptLogBytes)
                longOnes.append(file);
        }
    }
    if (use.logBytes <= order.logCap && !order.endedBefore.isValid())
        return {};

    QList<LongLog> finished;
    for (const QFileInfo &file : std::as_const(longOnes)) {
        if (const Result<Run> run = store.find(file.dir().dirName()); run && run->isFinished())
            finished.append({file.filePath(), run->finished});
    }
    std::ranges::sort(finished, {}, &LongLog::ended);
    for (const auto &[path, ended] : std::as_const(finished)) {
        const bool isOld = order.endedBefore.isValid() && ended <= order.endedBefore;
        if (isCancelled() || (use.logBytes <= order.logCap && !isOld))
            break;
        const qint64 before = QFileInfo(path).size();
        if (const Result<> shortened = shortenLog(path); !shortened)
            return shortened;
        const qint64 freed = before - QFileInfo(path).size();
        use.logBytes -= freed;
        use.freedBytes += freed;
    }
    return {};
}

} // namespace

QString inputCacheOf(const QString &dataFolder)
{
    return dataFolder + "/inputs"_L1;
}

Result<DiskUse> cleanUp(const QString &dataFolder, const CleanUp &order,
                        const IsCancelled &isCancelled)
{
    RunStore store(dataFolder);
    const auto isQuiet = [](const RunStore::Changes &open) {
        return std::ranges::all_of(
            open.runs, [](const Run &run) { return run.isFinished() || !run.remoteId.isEmpty(); });
    };
    const bool removesInputs = order.removesInputs && store.latest(0).map(isQuiet).value_or(false);
    DiskUse use;
    for (const QFileInfo &file : QDir(inputCacheOf(dataFolder)).entryInfoList(QDir::Files)) {
        const qint64 size = file.size();
        (removesInputs && QFile::remove(file.filePath()) ? use.freedBytes : use.inputBytes) += size;
    }
    return cleanUpLogs(store, order, use, isCancelled).map([&] { return use; });
}

} // namespace jobsmith
