#include "ui/templates/TemplateDetail.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"
#include "ui/controls/Scroller.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jobsmith {
namespace {

constexpr qsizetype mostTemplateParameters = 30;

void addFact(QVBoxLayout &layout, const QString &name, const QString &text)
{
    if (text.isEmpty())
        return;
    Label *fact = Label::paragraph(text.left(1000), Tone::Text);
    fact->setAccessibleName(name);
    layout.addSpacing(spacing);
    layout.addWidget(new Label(name, Tone::Muted));
    layout.addWidget(fact);
}

} // namespace

TemplateDetail::TemplateDetail()
    : m_area(new QScrollArea)
{
    auto *open = new QPushButton(tr("Open in the editor"));
    FlatStyle::makePrimary(open);
    connect(open, &QPushButton::clicked, this, &TemplateDetail::open);
    QVBoxLayout *layout = makeLayout();
    layout->addWidget(m_area, 1);
    layout->addWidget(m_open = open);
}

void TemplateDetail::showTemplate(const Template &shown)
{
    if (shown.name == m_template.name && shown.text == m_template.text)
        return;
    m_template = shown;
    m_values.clear();
    m_open->setEnabled(!shown.text.isEmpty());
    scroller(makeBody(), m_area);
}

QWidget *TemplateDetail::makeBody()
{
    auto *body = new QWidget;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins(0, 0, spacing / 2, 0);
    layout->setSpacing(spacing / 4);
    Label *title = Label::heading(m_template.title, Label::Level::Pane);
    title->setWordWrap(true);
    title->setMinimumWidth(1);
    layout->addWidget(title);
    layout->addWidget(Label::paragraph(m_template.description.left(2000), Tone::Text));
    if (!m_template.text.isEmpty()) {
        addFact(*layout, tr("Needs"), m_template.needs());
        addFact(*layout, tr("Image"), m_template.images().join(u'\n'));
    }
    addFact(*layout, tr("Prerequisites"), m_template.prerequisites);
    addFact(*layout, tr("Has it been run?"), m_template.tried);
    addFact(*layout, tr("File"), m_template.path);

    const QList<Template::Parameter> parameters =
        m_template.parameters().mid(0, mostTemplateParameters);
    if (!parameters.isEmpty()) {
        layout->addSpacing(2 * spacing);
        layout->addWidget(Label::heading(tr("Parameters")));
    }
    for (const Template::Parameter &parameter : parameters) {
        QLineEdit *line = lineEdit(parameter.key);
        line->setText(parameter.value);
        line->setCursorPosition(0);
        connect(line, &QLineEdit::textEdited, this,
                [this, key = parameter.key](const QString &text) { m_values.insert(key, text); });
        connect(line, &QLineEdit::returnPressed, this, &TemplateDetail::open);
        layout->addSpacing(spacing / 2);
        layout->addWidget(Label::paragraph(parameter.help.isEmpty()
                                               ? parameter.key
                                               : tr("%1 — %2").arg(parameter.key, parameter.help)));
        layout->addWidget(line);
    }
    layout->addStretch();
    return body;
}

void TemplateDetail::open()
{
    if (!m_open->isEnabled())
        return;
    if (const Result<JobFile> job = m_template.filledIn(m_values))
        emit opened(job->text());
    else
        emit failed(job.error());
}

} // namespace jobsmith
