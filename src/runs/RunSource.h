#pragma once

#include <QJsonObject>
#include <QMap>
#include <QStringList>

namespace jobsmith {

/// What a submission had besides its text, and a clone needs again.
struct Origin
{
    qsizetype jobIndex = 0;
    QString path = {}; ///< Of its file; empty if it had none.
    QMap<QString, QString> options = {};
    QMap<QString, QStringList> localInputs = {};

    QJsonObject toJson() const;
    static Origin fromJson(const QJsonObject &json);

    bool operator==(const Origin &) const = default;
};

/// The text that a run was submitted from, without its secret values.
struct RunSource
{
    QString format;
    QByteArray text;
    Origin origin = {};
};

} // namespace jobsmith
