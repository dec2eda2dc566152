#include "settings/Preferences.h"

#include <QFileInfo>

namespace jobsmith {
namespace {

constexpr int formatVersion = 1;
constexpr qsizetype mostRecentFiles = 8;

constexpr auto recentFilesKey = "recentFiles"_L1;
constexpr auto themeKey = "theme"_L1;
constexpr auto targetKey = "target"_L1;
constexpr auto navigationKey = "navigationShrunk"_L1;
constexpr auto geometryKey = "windowGeometry"_L1;

QStringList themeNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

} // namespace

Preferences::Preferences(const Folders &folders, QObject *parent)
    : QObject(parent)
    , m_settings(folders.settings + "/preferences.ini"_L1, QSettings::IniFormat)
{
}

void Preferences::store(QLatin1StringView key, const QVariant &value)
{
    // Left to itself, QSettings would make a folder that everyone can read.
    if (!makePrivateFolder(QFileInfo(m_settings.fileName()).path()))
        return;
    if (!m_settings.contains("version"_L1))
        m_settings.setValue("version"_L1, formatVersion);
    m_settings.setValue(key, value);
}

QStringList Preferences::recentFiles() const
{
    return m_settings.value(recentFilesKey).toStringList();
}

void Preferences::addRecentFile(const QString &path)
{
    QStringList paths = QStringList{path} + recentFiles();
    paths.removeDuplicates();
    store(recentFilesKey, paths.mid(0, mostRecentFiles));
    emit recentFilesChanged();
}

void Preferences::removeRecentFile(const QString &path)
{
    if (QStringList paths = recentFiles(); paths.removeOne(path)) {
        store(recentFilesKey, paths);
        emit recentFilesChanged();
    }
}

ThemeChoice Preferences::theme() const
{
    return ThemeChoice(
        std::max<qsizetype>(themeNames().indexOf(m_settings.value(themeKey).toString()), 0));
}

void Preferences::setTheme(ThemeChoice theme)
{
    store(themeKey, themeNames().at(int(theme)));
}

QString Preferences::target() const
{
    return m_settings.value(targetKey).toString();
}

void Preferences::setTarget(const QString &id)
{
    store(targetKey, id);
    emit targetChanged();
}

bool Preferences::isNavigationShrunk() const
{
    return m_settings.value(navigationKey).toBool();
}

void Preferences::setNavigationShrunk(bool isShrunk)
{
    store(navigationKey, isShrunk);
}

QByteArray Preferences::windowGeometry() const
{
    return m_settings.value(geometryKey).toByteArray();
}

void Preferences::setWindowGeometry(const QByteArray &geometry)
{
    store(geometryKey, geometry);
}

} // namespace jobsmith
