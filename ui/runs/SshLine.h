#pragma once

#include <QWidget>

namespace jobsmith {

class Label;

/// The command that logs in to a task, and a button that copies it. Hidden while there is none.
class SshLine : public QWidget
{
    Q_OBJECT

public:
    SshLine();

    void setCommand(const QString &command);

private:
    Label *m_command;
};

} // namespace jobsmith
