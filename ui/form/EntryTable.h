#pragma once

#include "ui/form/EntryRow.h"

class QVBoxLayout;

namespace jobsmith {

/// The entries of one field, such as parameters or ports, and a button that adds one.
class EntryTable : public QWidget
{
    Q_OBJECT

public:
    struct Look
    {
        QString keyHeading;
        QString valueHeading;
        QString addCaption;
        QString newKey; ///< It gets a number if it is taken.
        QString newValue = {};
        std::function<void(EntryRow &)> decorate = {};
    };

    EntryTable(FieldBinder &binder, Field field, Look look);

private:
    QWidget *makeHeadings() const;
    void follow();
    void add();

    FieldBinder &m_binder;
    Field m_field;
    Look m_look;
    QWidget *m_headings;
    QVBoxLayout *m_list;
    Label *m_rest;
    QWidget *m_add;
    QList<EntryRow *> m_rows;
};

} // namespace jobsmith
