#include "ui/runs/SshLine.h"

#include "core/Text.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

namespace jobsmith {

SshLine::SshLine()
    : m_command(Label::paragraph({}, Tone::Text))
{
    m_command->setAccessibleName(tr("SSH command"));
    m_command->setFont(codeFont());
    QToolButton *copy = textButton(tr("Copy"), "copy"_L1);
    connect(copy, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->text()); });
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_command, 1);
    layout->addWidget(copy);
    hide();
}

void SshLine::setCommand(const QString &command)
{
    m_command->setText(command);
    setHidden(command.isEmpty());
}

} // namespace jobsmith
