#pragma once

#include "ui/form/EntryRow.h"

class QVBoxLayout;

namespace jobsmith {

/// The entries of one field, such as parameters or ports, and a button that adds one.
class EntryTable : public QWidget
{
    Q_OBJECT

public:
    using Decorator = std::function<void(EntryRow &)>;

    EntryTable(FieldBinder &binder, Field field, Decorator decorate = {});

private:
    QWidget *makeHeadings() const;
    void follow();
    void add();

    FieldBinder &m_binder;
    Field m_field;
    FieldSpec::Table m_look;
    Decorator m_decorate;
    QWidget *m_headings;
    QVBoxLayout *m_list;
    Label *m_rest;
    QWidget *m_add;
    QList<EntryRow *> m_rows;
};

} // namespace jobsmith
