#pragma once

#include "core/Result.h"

#include <QVariantList>

class QSqlQuery;

namespace jobsmith {

/// A connection to an SQLite file that other processes use too. It opens on first use, and must
/// stay on one thread.
class Database
{
public:
    /// The statements that take the schema from one version to the next, starting from nothing.
    using Migrations = QList<QStringList>;
    using RowReader = std::function<void(const QSqlQuery &)>;
    enum class Access { Read, Write };

    Database(QString path, Migrations migrations);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Runs `work` against one consistent state, and keeps its changes only if it succeeds.
    [[nodiscard]] Result<> transaction(Access access, const std::function<Result<>()> &work);
    /// One statement, in a transaction of its own.
    [[nodiscard]] Result<> read(const QString &sql, const QVariantList &values,
                                const RowReader &readRow);
    /// For use inside a transaction.
    [[nodiscard]] Result<> execute(const QString &sql, const QVariantList &values = {},
                                   const RowReader &readRow = {});

private:
    Result<> open();
    Result<> migrate();
    Result<qsizetype> version();
    Error failure(const QString &cause) const;

    QString m_path;
    Migrations m_migrations;
    QString m_connection;
    bool m_isOpen = false;
};

} // namespace jobsmith
