#include "ui/editor/FitBar.h"

#include "targets/Cluster.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/editor/UsageBars.h"

#include <QBoxLayout>
#include <QPushButton>

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

constexpr qint64 freshForSeconds = 5; // Going from tab to tab asks no more often than this.

QIcon verdictIcon(Verdict verdict)
{
    if (verdict == Verdict::MustWait)
        return icon("waiting"_L1, Tone::Warning);
    if (verdict == Verdict::Unknown)
        return signOf(Tone::Muted);
    return signOf(verdict == Verdict::FitsNow ? Tone::Success : Tone::Error);
}

} // namespace

FitBar::FitBar(EditorContext &context)
    : m_context(context)
    , m_pauses(30s, 5min)
    , m_sign(new IconLabel)
    , m_verdict(Label::paragraph({}, Tone::Text))
    , m_action(new QPushButton)
    , m_bars(new UsageBars)
{
    m_verdict->setAccessibleName(tr("Will it start?"));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_sign);
    layout->addWidget(m_verdict, 1);
    layout->addWidget(m_action);
    layout->addSpacing(spacing);
    layout->addWidget(m_bars);

    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FitBar::refresh);
    connect(&context.document, &JobDocument::textChanged, this, &FitBar::showFit);
    connect(&context, &EditorContext::jobChanged, this, &FitBar::showFit);
    connect(m_action, &QPushButton::clicked, this, &FitBar::act);
}

void FitBar::setTarget(Target &target)
{
    m_target = &target;
    m_link = std::make_unique<QObject>();
    m_isAsking = false;
    m_needsSignIn = false;
    connect(&target, &Target::capacityChanged, m_link.get(), [this] { showFit(); });
    if (const Account *account = target.accountIfAny()) {
        connect(account, &Account::changed, m_link.get(), [this, account] {
            if (m_needsSignIn && account->isSignedIn())
                refresh();
        });
    }
    showFit();
    refresh();
}

void FitBar::showEvent(QShowEvent * /*event*/)
{
    const Capacity &known = m_target->capacity();
    const bool isFresh = known.problem.isEmpty() && known.updated.isValid()
                         && known.updated.secsTo(QDateTime::currentDateTimeUtc()) < freshForSeconds;
    if (isFresh)
        m_timer.start(std::chrono::seconds(freshForSeconds));
    else
        refresh();
}

void FitBar::hideEvent(QHideEvent * /*event*/)
{
    m_timer.stop();
}

void FitBar::refresh()
{
    if (!isVisible() || std::exchange(m_isAsking, true))
        return;
    m_target->refreshCapacity(m_link.get(), [this](const Result<> &asked) {
        m_isAsking = false;
        m_needsSignIn = !asked && asked.error().code == signInCode;
        if (asked)
            m_pauses.reset();
        m_timer.start(m_pauses.next());
        showFit();
    });
}

void FitBar::showFit()
{
    const Job job = m_context.job();
    const Capacity &capacity = m_target->capacity();
    const Fit fit = m_target->fitOf(m_context.document.file(), m_context.jobIndex());
    m_sign->setIcon(verdictIcon(fit.verdict));
    m_verdict->setText(fit.describe().left(400));
    const Queue *queue = capacity.queueOf(job);
    m_bars->showUsage(fit, queue ? std::optional(*queue) : std::nullopt);

    m_fix = fit.fix;
    m_action->setText(m_fix ? asCaption(m_fix->caption.left(60)) : tr("Sign in"));
    m_action->setHidden(!m_fix && (!m_needsSignIn || capacity.problem.isEmpty()));
}

void FitBar::act()
{
    if (m_fix)
        emit fixWanted(m_fix->edit);
    else if (Account *account = m_target->accountIfAny())
        account->signIn(Initiative::User, m_link.get(), [this](const Result<> &) { refresh(); });
}

} // namespace jobsmith
