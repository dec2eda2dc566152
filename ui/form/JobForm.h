#pragma once

#include "ui/form/FieldBinder.h"
#include "ui/form/ResourcePicker.h"

#include <QScrollArea>

class QToolButton;

namespace jobsmith {

class MoreInfo;
class RoleTabs;

/// The form view of a document.
class JobForm : public QScrollArea
{
    Q_OBJECT

public:
    explicit JobForm(FieldBinder &binder);

    /// Brings a field into view, and returns what is to get the focus; null if it is not here.
    QWidget *reveal(const FieldRef &field);
    /// What the target offers. This never changes the document.
    void setOffer(const ResourcePicker::Offer &resources);
    /// Types `text` into the current role's commands: at the caret, or else at their end.
    void insertIntoCommands(const QString &text);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeJobCard();
    QWidget *makeRoleCard();
    QLayout *makeRoleHeader();
    QWidget *makeRoleFields();
    QWidget *makeRoleIdentity();
    void addRole(const JobEdit &edit);
    void showRoleMenu();
    void afterLayout(const std::function<void()> &act);
    void follow();

    FieldBinder &m_binder;
    MoreInfo *m_jobInfo = nullptr;
    RoleTabs *m_roleTabs;
    QToolButton *m_allRoles = nullptr;
    QToolButton *m_duplicateRole = nullptr;
    QToolButton *m_removeRole = nullptr;
    QWidget *m_roleFields = nullptr;
    MoreInfo *m_roleInfo = nullptr;
    ResourcePicker *m_resources = nullptr;
    ResourcePicker::Offer m_offer;
    Field m_lastScript = Field::Commands;
};

} // namespace jobsmith
