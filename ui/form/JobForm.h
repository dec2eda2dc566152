#pragma once

#include "document/JobDocument.h"
#include "ui/form/ResourcePicker.h"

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
    /// Shows what a target has said of a field, until the text changes.
    void markField(const FieldRef &field, const QString &message);
    /// What the target offers. This never changes the document.
    void setOffer(const QStringList &queues, const ResourcePicker::Offer &resources);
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
    QList<FieldEditor *> makeEditors(std::initializer_list<Field> fields);
    QWidget *makeGrid(std::initializer_list<Field> fields);
    QString textOf(const FieldEditor &editor) const;
    FieldRef refOf(const FieldEditor &editor) const;

    void applyEdit(FieldEditor &editor);
    void applyStep(const JobEdit &edit);
    void showResources();
    void followDocument();
    void showRole();
    void showProblems();
    void setRefusal(const std::optional<Refusal> &refusal);

    JobDocument &m_document;
    QList<FieldEditor *> m_editors;
    RoleTabs *m_roleTabs;
    QWidget *m_roleFields = nullptr;
    ResourcePicker *m_resources = nullptr;
    ResourcePicker::Offer m_offer;
    QToolButton *m_removeRole = nullptr;
    FieldEditor *m_beingApplied = nullptr;
    std::optional<Refusal> m_refusal;
    std::optional<Refusal> m_mark;
};

} // namespace jobsmith
