#include "ui/sidebar/SshPanel.h"

#include "settings/SshKeys.h"
#include "ui/controls/Label.h"

#include <QFileInfo>
#include <QPushButton>

namespace jobsmith {

SshPanel::SshPanel(FieldBinder &binder)
    : Panel(
          binder,
          tr("Log in to tasks on a cluster. The Jobs page shows each running task's ssh command."))
    , m_outcome(Label::paragraph())
{
    addEditors({Field::Ssh, Field::SshBetweenTasks, Field::SshBarrier, Field::SshKey});
    auto *generate = new QPushButton(tr("Generate an Ed25519 pair"));
    connect(generate, &QPushButton::clicked, this, &SshPanel::generate);
    add(generate);
    m_outcome->setAccessibleName(tr("New key"));
    add(m_outcome);
}

void SshPanel::showEvent(QShowEvent * /*event*/)
{
    offerKeys();
}

void SshPanel::offerKeys()
{
    QList<Choice> choices;
    for (const SshKey &key : sshKeys())
        choices.append({key.publicKey, QFileInfo(key.path).fileName() + ".pub"_L1});
    binder().offer(Field::SshKey, choices);
}

void SshPanel::generate()
{
    if (std::exchange(m_isGenerating, true))
        return;
    generateSshKey(this, [this](const Result<SshKey> &key) {
        m_isGenerating = false;
        if (!key)
            return emit failed(key.error());
        m_outcome->setText(tr("The private key is in %1, without a passphrase.").arg(key->path));
        offerKeys();
        binder().applyStep(SetField{{Field::SshKey}, key->publicKey});
    });
}

} // namespace jobsmith
