#include "ui/logs/LogBar.h"

#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"
#include "ui/logs/LogView.h"
#include "ui/shell/Prompts.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QToolButton>

namespace jobsmith {

using namespace Qt::StringLiterals;

LogBar::LogBar(LogView &view, Prompts &prompts)
    : m_view(view)
    , m_prompts(prompts)
    , m_text(searchField(tr("Search the log")))
    , m_count(new Label({}, Tone::Muted))
    , m_matchCase(toggleButton(u"Aa"_s, tr("Match case")))
    , m_pattern(toggleButton(u".*"_s, tr("Regular expression")))
{
    m_count->setAccessibleName(tr("Matches"));
    QToolButton *previous = iconButton("up"_L1, tr("Previous match"));
    QToolButton *next = iconButton("down"_L1, tr("Next match"));
    QToolButton *follow = toggleButton(tr("Follow"), tr("Follow the end"));
    follow->setChecked(view.isFollowing());
    QToolButton *store = iconButton("save"_L1, tr("Save the log"));

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_text, 1);
    row->addSpacing(spacing / 2);
    for (QWidget *widget :
         QList<QWidget *>{m_count, m_matchCase, m_pattern, previous, next, follow, store})
        row->addWidget(widget);

    const auto searchAnew = [this] {
        if (count())
            find(false, false);
    };
    connect(m_text, &QLineEdit::textChanged, this, searchAnew);
    connect(m_matchCase, &QToolButton::clicked, this, searchAnew);
    connect(m_pattern, &QToolButton::clicked, this, searchAnew);
    connect(previous, &QToolButton::clicked, this, [this] { find(true, false); });
    connect(next, &QToolButton::clicked, this, [this] { find(false, true); });
    connect(follow, &QToolButton::clicked, &view, &LogView::setFollowing);
    connect(&view, &LogView::followingChanged, follow, &QToolButton::setChecked);
    connect(store, &QToolButton::clicked, this, &LogBar::save);
}

void LogBar::focusSearch()
{
    m_text->setFocus();
    m_text->selectAll();
}

void LogBar::setLogName(const QString &name)
{
    m_logName = QString(name).replace(u'/', u'-');
    count();
}

void LogBar::keyPressEvent(QKeyEvent *event)
{
    const bool goesBack = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        return find(goesBack, !goesBack);
    if (event->key() != Qt::Key_Escape)
        return QWidget::keyPressEvent(event);
    m_text->clear();
    m_view.setFocus();
}

LogQuery LogBar::query() const
{
    return {m_text->text(), m_pattern->isChecked(), m_matchCase->isChecked()};
}

bool LogBar::count()
{
    m_finding.reset();
    m_counting = std::make_unique<QObject>();
    const QRegularExpression expression = query().expression();
    m_view.highlight(expression.isValid() ? expression : QRegularExpression());
    m_count->setTone(expression.isValid() ? Tone::Muted : Tone::Error);
    m_count->setToolTip(expression.isValid() ? QString() : asToolTip(expression.errorString()));
    if (m_text->text().isEmpty() || !expression.isValid()) {
        m_count->setText(expression.isValid() ? QString() : tr("Not a valid expression"));
        return false;
    }
    m_count->setText(tr("Searching…"));
    inBackground(m_counting.get(), std::bind_front(countMatchingLines, m_view.log(), query()),
                 [this](qint64 lines) {
                     m_count->setText(lines == 0   ? tr("No match")
                                      : lines == 1 ? tr("1 line")
                                                   : tr("%L1 lines").arg(lines));
                 });
    return true;
}

void LogBar::find(bool goesBack, bool passesMark)
{
    if (m_text->text().isEmpty() || !query().expression().isValid())
        return;
    m_finding = std::make_unique<QObject>();
    inBackground(m_finding.get(),
                 std::bind_front(findMatchingLine, m_view.log(), query(),
                                 m_view.searchStart(passesMark), goesBack),
                 [this](std::optional<qint64> line) {
                     if (!line)
                         return;
                     m_view.markLine(*line, Tone::Accent);
                     // The log has grown since it was counted.
                     if (m_count->text() == tr("No match"))
                         m_count->clear();
                 });
}

void LogBar::save()
{
    m_prompts.choosePathToSave(
        this, m_logName + ".log"_L1, [this, log = m_view.log()](const QString &path) {
            inBackground(
                this,
                [log, path](const IsCancelled &isCancelled) {
                    return LogFile(log).saveAs(path, isCancelled).map([&] { return path; });
                },
                [this](const Result<QString> &outcome) { emit saved(outcome); });
        });
}

} // namespace jobsmith
