#include "ui/runs/OutputsView.h"

#include "core/ByteSize.h"
#include "ui/shell/Prompts.h"

namespace jobsmith {

OutputsView::OutputsView(Workspace &workspace, Prompts &prompts)
    : TwoLineList(tr("Outputs"))
    , m_workspace(workspace)
    , m_prompts(prompts)
{
    for (const auto signal : {&TwoLineList::rowClicked, &TwoLineList::rowEntered})
        connect(this, signal, this, &OutputsView::openOutput);
}

void OutputsView::showRun(const Run &run)
{
    const Run before = std::exchange(m_run, run);
    if (before.id != run.id || before.state != run.state)
        list();
}

void OutputsView::showEvent(QShowEvent * /*event*/)
{
    list();
}

void OutputsView::list()
{
    m_listing = std::make_unique<QObject>();
    const Result<Target *> target = m_workspace.targetOf(m_run);
    showRows({}, target ? tr("Looking…") : target.error().message);
    if (!target || !isVisible())
        return;
    (*target)->listOutputs(m_run, m_listing.get(), [this](const Result<QList<Output>> &listed) {
        m_outputs = listed.value_or(QList<Output>());
        QList<Row> rows;
        for (const Output &output : std::as_const(m_outputs))
            rows.append({.title = output.name,
                         .detail = output.whyLeftOut.isEmpty() ? sizeText(output.bytes)
                                                               : output.whyLeftOut});
        showRows(rows,
                 listed ? tr("It has written nothing to its outputs.") : listed.error().message);
    });
}

void OutputsView::openOutput(const QString &name)
{
    const auto output = std::ranges::find(m_outputs, name, &Output::name);
    const Result<Target *> target = m_workspace.targetOf(m_run);
    if (output == m_outputs.end() || !target)
        return;
    (*target)->fetchOutput(m_run, *output, this, [this](const Result<QString> &path) {
        if (!path)
            emit failed(path.error());
        else if (!m_prompts.openInBrowser(QUrl::fromLocalFile(*path)))
            emit failed({"no-viewer"_L1,
                         tr("No program could be started for it. The file is %1").arg(*path)});
    });
}

} // namespace jobsmith
