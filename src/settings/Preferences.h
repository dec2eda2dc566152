#pragma once

#include "settings/Folders.h"

#include <QSettings>

namespace jobsmith {

enum class ThemeChoice { System, Light, Dark };

/// What the window remembers between starts. Losing it loses no work, so writing never fails.
class Preferences : public QObject
{
    Q_OBJECT

public:
    explicit Preferences(const Folders &folders, QObject *parent = nullptr);

    /// The latest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString &path);
    void removeRecentFile(const QString &path);

    ThemeChoice theme() const;
    void setTheme(ThemeChoice theme);

    /// The one that was chosen last.
    QString target() const;
    void setTarget(const QString &id);

    bool isNavigationShrunk() const;
    void setNavigationShrunk(bool isShrunk);

    QByteArray windowGeometry() const;
    void setWindowGeometry(const QByteArray &geometry);

signals:
    void recentFilesChanged();
    void targetChanged();

private:
    void store(QLatin1StringView key, const QVariant &value);

    QSettings m_settings;
};

} // namespace jobsmith
