#include "ui/runs/ClusterContact.h"

#include "ui/controls/Banner.h"

#include <QBoxLayout>

namespace jobsmith {

ClusterContact::ClusterContact(Workspace &workspace)
    : m_workspace(workspace)
    , m_banner(new Banner(tr("Contact problem")))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_banner);
}

void ClusterContact::setQuery(const RunQuery &query)
{
    m_query = query;
    restart();
}

void ClusterContact::askForMore()
{
    m_query.limit += RunQuery::pageSize;
    restart();
}

void ClusterContact::showEvent(QShowEvent * /*event*/)
{
    restart();
}

void ClusterContact::hideEvent(QHideEvent * /*event*/)
{
    std::ranges::for_each(m_active, &ListPoller::stop);
}

void ClusterContact::restart()
{
    std::ranges::for_each(std::exchange(m_active, {}), &ListPoller::stop);
    for (Cluster *cluster : m_workspace.clusters()) {
        if (!isVisible() || (!m_query.target.isEmpty() && m_query.target != cluster->id()))
            continue;
        ListPoller *&poller = m_pollers[cluster];
        if (!poller) {
            poller = new ListPoller(*cluster, this);
            connect(poller, &ListPoller::polled, this, &ClusterContact::showProblems);
            connect(poller, &ListPoller::polled, this, &ClusterContact::polled);
        }
        poller->start(m_query);
        m_active.append(poller);
    }
    showProblems();
}

qint64 ClusterContact::remaining() const
{
    qint64 sum = 0;
    for (const ListPoller *poller : m_active)
        sum += poller->remaining();
    return sum;
}

void ClusterContact::setRunProblem(const QString &target, const std::optional<Error> &problem)
{
    m_runTarget = target;
    m_runProblem = problem;
    showProblems();
}

void ClusterContact::showProblems()
{
    QStringList lines;
    QList<Banner::Choice> choices;
    for (const ListPoller *poller : std::as_const(m_active)) {
        Cluster &cluster = poller->cluster();
        const std::optional<Error> &problem =
            poller->problem() || cluster.id() != m_runTarget ? poller->problem() : m_runProblem;
        if (!problem)
            continue;
        lines.append(cluster.withLastUpdate(*problem));
        if (problem->code != signInCode)
            continue;
        choices.append({tr("Sign in to %1").arg(cluster.displayName()), [this, &cluster] {
                            m_said.clear();
                            cluster.account().signIn(Initiative::User, this,
                                                     [this](const Result<> &) { restart(); });
                        }});
    }
    if (choices.isEmpty()) {
        choices.append({tr("Try now"), [this] {
                            restart();
                            m_said.clear();
                        }});
    }
    // A message that was dismissed stays hidden, until there is another.
    const QString before = std::exchange(m_said, lines.join(u'\n'));
    if (m_said != before && !lines.isEmpty())
        m_banner->say(Tone::Warning, m_said, choices);
    if (lines.isEmpty())
        m_banner->hide();
}

} // namespace jobsmith
