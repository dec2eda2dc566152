#pragma once

#include "ui/form/FieldBinder.h"

#include <QWidget>

class QVBoxLayout;

namespace jobsmith {

class EntryRow;
class Label;

/// The body of one of the sidebar's panels.
class Panel : public QWidget
{
    Q_OBJECT

signals:
    /// `text` is to go into the commands.
    void insertionWanted(const QString &text);
    void failed(const jobsmith::Error &error);

protected:
    Panel(FieldBinder &binder, const QString &introduction);

    FieldBinder &binder() const { return m_binder; }
    EditorContext &context() const { return m_binder.context(); }
    /// Above the stretch at the end, unless `stretch` is given.
    void add(QWidget *widget, int stretch = 0);
    void addEditors(const QList<Field> &fields);
    /// Calls `follow` now and for each change of the text or the role.
    void whenTextChanges(const std::function<void()> &follow);
    /// Gives an entry a line that says who uses its tag, with a button that inserts it.
    void addUsage(EntryRow &row);

private:
    const QList<Placeholder> &placeholders();

    FieldBinder &m_binder;
    QVBoxLayout *m_layout;
    QByteArray m_textOfPlaceholders;
    qsizetype m_jobOfPlaceholders = 0;
    QList<Placeholder> m_placeholders;
};

} // namespace jobsmith
