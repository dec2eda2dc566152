#pragma once

#include "document/JobDocument.h"

#include <QScrollArea>

class QToolButton;

namespace jobsmith {

class FieldEditor;
class RoleTabs;

/// The form view of a document. All roles share one set of fields, which shows the current tab's.
class JobForm : public QScrollArea
{
    Q_OBJECT

public:
    explicit JobForm(JobDocument &document);

    /// False if the form does not have that field.
    bool focusField(const FieldRef &field);
    /// Whether a field shows input that the document could not take.
    bool hasRefusedInput() const { return m_refusal.has_value(); }

signals:
    /// An edit has to be made in the text, or has no field to show its refusal at.
    void editRefused(const jobsmith::Error &error);
    void refusedInputChanged();

private:
    struct Refusal
    {
        FieldRef field;
        QString message;
    };

    QWidget *makeJobCard();
    QWidget *makeRoleCard();
    QList<QWidget *> makeEditors(std::initializer_list<Field> fields);
    FieldRef refOf(const FieldEditor &editor) const;

    void applyEdit(FieldEditor &editor);
    void changeRoles(const JobEdit &edit);
    void followDocument();
    void showRole();
    void showProblems();
    void setRefusal(const std::optional<Refusal> &refusal);

    JobDocument &m_document;
    QList<FieldEditor *> m_editors;
    RoleTabs *m_roleTabs;
    QWidget *m_roleFields = nullptr;
    QToolButton *m_removeRole = nullptr;
    FieldEditor *m_beingApplied = nullptr;
    std::optional<Refusal> m_refusal;
};

} // namespace jobsmith
