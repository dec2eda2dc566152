#pragma once

#include "ui/form/FieldBinder.h"

#include <QWidget>

class QToolButton;

namespace jobsmith {

/// The fields of the job, or of a role, that most jobs leave alone. They are made when they are
/// first shown, and show by themselves when one of them gets a problem.
class MoreInfo : public QWidget
{
    Q_OBJECT

public:
    enum class Of { Job, Role };

    MoreInfo(FieldBinder &binder, Of subject);

    /// For the owner to lay out.
    QToolButton &toggle() const { return *m_toggle; }
    void setOpen(bool isOpen);

private:
    void makeFields();
    /// These leave out the fields that the format does not have.
    void addGrid(const QList<Field> &fields, int mostColumns);
    void addTables(const QList<Field> &fields);
    QWidget *makeCompletionNote();
    void follow();

    FieldBinder &m_binder;
    bool m_isOfRole;
    QToolButton *m_toggle;
    std::optional<Severity> m_worst;
};

} // namespace jobsmith
