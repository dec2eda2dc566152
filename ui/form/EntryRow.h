#pragma once

#include "ui/form/FieldBinder.h"

#include <QWidget>

class QGridLayout;

namespace jobsmith {

class Label;

/// One entry of a field: its key, its value, and a button that removes it.
class EntryRow : public QWidget
{
    Q_OBJECT

public:
    static constexpr int keyShare = 2;
    static constexpr int valueShare = 3;

    EntryRow(FieldBinder &binder, Field field, qsizetype index);

    FieldRef ref() const { return m_binder.refOf(m_value->field(), m_value->key()); }
    FieldEditor &value() const { return *m_value; }
    /// Adds a line of its owner's below the key and the value.
    void addLine(QWidget *line, Qt::Alignment alignment = {});

    void showKey(const QString &key);
    void focusKey();

signals:
    /// The text has changed, and with it perhaps the entry that it shows.
    void shown();

private:
    void addDetailsToggle(const QString &name);
    void rename();

    FieldBinder &m_binder;
    qsizetype m_index;
    FieldEditor *m_key;
    FieldEditor *m_value;
    QList<FieldEditor *> m_details;
    QGridLayout *m_layout;
    std::optional<FieldRef>
        m_unrenamed; ///< Set while the key shows a name that was refused for it.
    bool m_isRenaming = false;
};

} // namespace jobsmith
