#pragma once

#include "ui/form/FieldBinder.h"

#include <QWidget>

class QStackedWidget;

namespace jobsmith {

class Label;
class Panel;
class RailButton;

/// The panels beside a document, one open at a time. Which is open and which are hidden is the same
/// for all documents, and is remembered. A panel is made when it is first opened.
class Sidebar : public QWidget
{
    Q_OBJECT

public:
    explicit Sidebar(FieldBinder &binder);

    /// Opens the panel of a field, and returns what is to get the focus; null if it is not here.
    QWidget *reveal(const FieldRef &field);

    /// Takes a share of the width of the whole view.
    void fitTo(int viewWidth);
    bool isOpen() const { return !m_card->isHidden(); }
    void shrink() { m_preferences.setOpenPanel(u""_s); }

signals:
    void opened();
    void insertionWanted(const QString &text);
    void failed(const jobsmith::Error &error);

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Tab
    {
        QLatin1StringView id; ///< As it is stored, and the name of its icon.
        QString title;
        std::optional<Field> field; ///< A format without it has no such panel.
        Panel *(*make)(FieldBinder &);
        RailButton *button = nullptr;
        QWidget *page = nullptr;
    };

    QWidget *makeCard();
    QLayout *makeRail();
    QString openId() const;
    void showPanels();
    void open(Tab &tab);
    void showProblems();
    void showPanelMenu();

    FieldBinder &m_binder;
    Preferences &m_preferences;
    QList<Tab> m_tabs;
    Label *m_title;
    QStackedWidget *m_pages;
    QWidget *m_card;
    QWidget *m_choose = nullptr;
};

} // namespace jobsmith
