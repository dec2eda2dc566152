#include "ui/runs/DiskButton.h"

#include "net/Download.h"
#include "ui/controls/FormDialog.h"
#include "ui/controls/Label.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>

#include <QPushButton>

namespace jobsmith {

using namespace std::chrono_literals;

namespace {

class DiskDialog : public FormDialog
{
public:
    DiskDialog(DiskButton &button, Preferences &preferences)
        : FormDialog(DiskButton::tr("Disk use"), DiskButton::tr("Save the cap"), &button)
        , m_button(button)
        , m_preferences(preferences)
        , m_use(addNote(DiskButton::tr("Disk use"), Tone::Text))
        , m_cap(new QDoubleSpinBox)
    {
        setNote(addNote(DiskButton::tr("Advice")),
                DiskButton::tr("Past the cap, the logs of the oldest finished runs are cut to "
                               "their last 64 KiB. Clean up does that now, and removes fetched "
                               "inputs. Work folders and outputs stay."));
        m_cap->setDecimals(3);
        m_cap->setRange(0.001, 1e6);
        m_cap->setValue(double(preferences.logCap()) / 1e9);
        auto *days = new QSpinBox;
        days->setRange(0, 10'000);
        days->setValue(30);
        for (QAbstractSpinBox *box : QList<QAbstractSpinBox *>{m_cap, days})
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        addField(DiskButton::tr("Cap of all logs (GB)"), m_cap);
        addField(DiskButton::tr("Clean up runs older than (days)"), days);
        connect(buttons().addButton(DiskButton::tr("Clean up"), QDialogButtonBox::ActionRole),
                &QPushButton::clicked, this, [this, days] {
                    carryOut(CleanUp::ofAllOlderThan(days->value(), m_preferences.logCap()));
                });
        carryOut({});
    }

private:
    void carryOut(const CleanUp &order)
    {
        m_button.clean(
            order, this, [this, isCleanUp = order.removesInputs](const Result<DiskUse> &use) {
                if (!use)
                    return report(Tone::Error, use.error().message);
                setNote(m_use,
                        DiskButton::tr("Logs take %1, and fetched inputs %2.")
                            .arg(net::sizeText(use->logBytes), net::sizeText(use->inputBytes)));
                report(Tone::Success,
                       isCleanUp ? DiskButton::tr("Freed %1.").arg(net::sizeText(use->freedBytes))
                                 : QString());
            });
    }

    void confirm() override
    {
        m_preferences.setLogCap(qRound64(m_cap->value() * 1e9));
        m_button.clean({m_preferences.logCap()}, &m_button, [](const Result<DiskUse> &) {});
        accept();
    }

    DiskButton &m_button;
    Preferences &m_preferences;
    Label *m_use;
    QDoubleSpinBox *m_cap;
};

} // namespace

DiskButton::DiskButton(const Folders &folders, Preferences &preferences)
    : m_dataFolder(folders.data)
    , m_preferences(preferences)
{
    setAccessibleName(tr("Disk use"));
    setToolTip(tr("Change the cap, or clean up"));
    setText(tr("Logs"));
    setAutoRaise(true);
    connect(this, &QToolButton::clicked, this,
            [this] { (new DiskDialog(*this, m_preferences))->open(); });
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &DiskButton::applyCap);
    m_timer.start(1min);
}

void DiskButton::showEvent(QShowEvent * /*event*/)
{
    applyCap();
}

void DiskButton::applyCap()
{
    if (std::exchange(m_isCleaning, true))
        return;
    clean({m_preferences.logCap()}, this,
          [this, start = std::chrono::steady_clock::now()](const Result<DiskUse> &) {
              m_isCleaning = false;
              // However many runs there are, this takes a thousandth of the time at most.
              m_timer.start(std::clamp<std::chrono::milliseconds>(
                  std::chrono::duration_cast<std::chrono::milliseconds>(
                      1000 * (std::chrono::steady_clock::now() - start)),
                  10s, 1h));
          });
}

void DiskButton::clean(const CleanUp &order, QObject *context, const Callback<DiskUse> &done)
{
    inBackground(
        context,
        [folder = m_dataFolder, order](const IsCancelled &isCancelled) {
            return cleanUp(folder, order, isCancelled);
        },
        [this, done](const Result<DiskUse> &use) {
            if (use)
                setText(
                    tr("Logs: %1 of %2")
                        .arg(net::sizeText(use->logBytes), net::sizeText(m_preferences.logCap())));
            done(use);
        });
}

} // namespace jobsmith
