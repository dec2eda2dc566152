#include "runs/Database.h"

#include "core/Tr.h"
#include "settings/Folders.h"

#include <QFileInfo>
#include <QLockFile>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace jobsmith {
namespace {

constexpr int busyTimeoutMs = 10'000;

} // namespace

Database::Database(QString path, Migrations migrations)
    : m_path(std::move(path))
    , m_migrations(std::move(migrations))
    , m_connection(QUuid::createUuid().toString())
{
}

Database::~Database()
{
    if (QSqlDatabase::contains(m_connection))
        QSqlDatabase::removeDatabase(m_connection);
}

Error Database::failure(const QString &cause) const
{
    return {"database"_L1, Tr::tr("The run history in %1 cannot be used: %2.").arg(m_path, cause)};
}

Result<> Database::open()
{
    if (m_isOpen)
        return {};
    if (const Result<> folder = makePrivateFolder(QFileInfo(m_path).path()); !folder)
        return folder;
    QSqlDatabase database = QSqlDatabase::contains(m_connection)
                                ? QSqlDatabase::database(m_connection, false)
                                : QSqlDatabase::addDatabase(u"QSQLITE"_s, m_connection);
    database.setDatabaseName(m_path);
    database.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=%1"_s.arg(busyTimeoutMs));
    if (!database.open())
        return fail(failure(database.lastError().text()));

    m_isOpen = true;
    // With a write-ahead log, this can lose the last change in a power cut but not the file.
    Result<> ready =
        migrate().and_then([this] { return execute(u"PRAGMA synchronous = NORMAL"_s); });
    m_isOpen = ready.has_value();
    return ready;
}

Result<qsizetype> Database::version()
{
    qsizetype found = 0;
    const Result<> read = execute(u"PRAGMA user_version"_s, {},
                                  [&](const QSqlQuery &row) { found = row.value(0).toInt(); });
    if (!read)
        return fail(read.error());
    if (found > m_migrations.size() || found < 0)
        return fail(
            failure(Tr::tr("a newer Jobsmith wrote it. Use that one, or another JOBSMITH_HOME")));
    return found;
}

Result<> Database::migrate()
{
    if (const Result<qsizetype> found = version(); !found || *found == m_migrations.size())
        return found.map([](qsizetype) {});

    // SQLite does not wait for others when it changes the journal mode.
    QLockFile lock(m_path + ".lock"_L1);
    lock.tryLock(busyTimeoutMs);
    const auto upgradeFrom = [this](qsizetype found) {
        QStringList statements;
        for (const QStringList &migration : m_migrations.sliced(found))
            statements += migration;
        Result<> done;
        for (const QString &sql : statements
                                      << u"PRAGMA user_version = %1"_s.arg(m_migrations.size()))
            done = done.and_then([&] { return execute(sql); });
        return done;
    };
    return execute(u"PRAGMA journal_mode = WAL"_s).and_then([&] {
        return transaction(Access::Write, [&] { return version().and_then(upgradeFrom); });
    });
}

Result<> Database::transaction(Access access, const std::function<Result<>()> &work)
{
    // A writer takes its lock first: one that upgraded a read lock could not wait for it.
    if (Result<> begun = open().and_then(
            [&] { return execute(access == Access::Write ? u"BEGIN IMMEDIATE"_s : u"BEGIN"_s); });
        !begun)
        return begun;
    Result<> done = work().and_then([this] { return execute(u"COMMIT"_s); });
    if (!done)
        std::ignore = execute(u"ROLLBACK"_s); // After some errors SQLite has done so itself.
    return done;
}

Result<> Database::execute(const QString &sql, const QVariantList &values, const RowReader &readRow)
{
    QSqlQuery query(QSqlDatabase::database(m_connection, false));
    query.setForwardOnly(true);
    if (query.prepare(sql)) {
        for (const QVariant &value : values)
            query.addBindValue(value);
        query.exec();
    }
    while (readRow && query.isActive() && query.next())
        readRow(query);
    if (const QSqlError error = query.lastError(); error.isValid())
        return fail(failure(error.databaseText().isEmpty() ? error.text() : error.databaseText()));
    return {};
}

Result<> Database::read(const QString &sql, const QVariantList &values, const RowReader &readRow)
{
    return open().and_then([&] { return execute(sql, values, readRow); });
}

} // namespace jobsmith
