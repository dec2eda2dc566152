#pragma once

#include "core/Result.h"
#include "logs/LogSearch.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QToolButton;

namespace jobsmith {

class Label;
class LogView;
class Prompts;

/// The controls of a log: search, follow and save. Another thread reads the file for them.
class LogBar : public QWidget
{
    Q_OBJECT

public:
    LogBar(LogView &view, Prompts &prompts);

    void focusSearch();
    /// The view has another log, which is to be saved under that name.
    void setLogName(const QString &name);

signals:
    void saved(const jobsmith::Result<QString> &path);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    LogQuery query() const;
    /// Says whether there is something to look for.
    bool count();
    void find(bool goesBack, bool passesMark);
    void save();

    LogView &m_view;
    Prompts &m_prompts;
    QString m_logName;
    QLineEdit *m_text;
    Label *m_count;
    QToolButton *m_matchCase;
    QToolButton *m_pattern;
    std::unique_ptr<QObject> m_counting;
    std::unique_ptr<QObject> m_finding;
};

} // namespace jobsmith
