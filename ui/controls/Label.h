#pragma once

#include "ui/controls/Theme.h"

#include <QIcon>
#include <QLabel>

namespace jobsmith {

/// A label in one of the theme's colours. Its text is never taken for markup.
class Label : public QLabel
{
public:
    /// What a heading stands over. Each size is a font to load, so there are few.
    enum class Level { Section, Pane, Page };

    explicit Label(const QString &text = {}, Tone tone = Tone::Text);

    static Label *heading(const QString &text, Level level = Level::Section);
    /// Wraps, takes any width that it is given, and can be copied from.
    static Label *paragraph(const QString &text = {}, Tone tone = Tone::Muted);

    void setTone(Tone tone);
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent *event) override;

private:
    Tone m_tone;
    /// By width. Layouts ask again and again, and QLabel would lay its text out each time.
    mutable QHash<int, int> m_heights;
    mutable std::tuple<QString, QFont, QMargins> m_measured; ///< What those heights are of.
};

/// An icon that stands beside a label.
class IconLabel : public QWidget
{
public:
    explicit IconLabel(QIcon icon = {}, qreal lines = 1.2);

    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

/// For a tool tip, which would otherwise guess whether the text is markup.
QString asToolTip(const QString &text);
/// For a tab, button or action, where & would mark a shortcut.
QString asCaption(QString text);

} // namespace jobsmith
