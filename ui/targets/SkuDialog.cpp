#include "ui/targets/SkuDialog.h"

#include <QLineEdit>

namespace jobsmith {

SkuDialog::SkuDialog(Workspace &workspace, const Sku &sku, QWidget *parent)
    : FormDialog(sku.name.isEmpty() ? tr("Add a SKU") : tr("Edit %1").arg(sku.name), tr("Save"),
                 parent)
    , m_workspace(workspace)
    , m_name(addLine(tr("Name"), sku.name))
    , m_gpu(addLine(tr("GPUs"), amountText(sku.size.gpu)))
    , m_cpu(addLine(tr("CPUs"), amountText(sku.size.cpu)))
    , m_memory(addLine(tr("Memory (MB)"), amountText(sku.size.memoryMB)))
{
    m_name->setEnabled(sku.name.isEmpty());
    (sku.name.isEmpty() ? m_name : m_gpu)->setFocus();
}

void SkuDialog::confirm()
{
    const auto amount = [](const QLineEdit *line) {
        bool isNumber = false;
        const double number = line->text().toInt(&isNumber);
        return isNumber ? number : -1;
    };
    const Sku sku{m_name->text().trimmed(), {amount(m_gpu), amount(m_cpu), amount(m_memory)}};
    if (m_name->isEnabled() && findSku(m_workspace.ownSkus(), sku.name))
        return report(Tone::Error, tr("You have a SKU of that name already. Choose another."));
    const Result<> saved = m_workspace.saveSku(sku);
    if (saved)
        accept();
    else
        report(Tone::Error, saved.error().message);
}

} // namespace jobsmith
