#include "ui/templates/TemplatesPage.h"

#include "templates/Templates.h"
#include "ui/controls/Banner.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"
#include "ui/shell/Prompts.h"
#include "ui/templates/TemplateDetail.h"
#include "ui/templates/TemplateGallery.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace jobsmith {

TemplatesPage::TemplatesPage(Workspace &workspace, Preferences &preferences, Prompts &prompts)
    : m_workspace(workspace)
    , m_preferences(preferences)
    , m_search(searchField(tr("Search templates")))
    , m_group(new QComboBox)
    , m_banner(new Banner(tr("Templates message")))
    , m_gallery(new TemplateGallery)
    , m_detail(new TemplateDetail)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(makeHeader(prompts));
    layout->addWidget(m_banner);
    auto *body = new QHBoxLayout;
    layout->addLayout(body, 1);
    body->setSpacing(spacing / 2);
    body->addWidget(m_gallery, 3);
    body->addWidget(m_detail, 1);
    m_detail->setMinimumWidth(20 * fontMetrics().height());
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &TemplatesPage::showMatches);
    connect(m_group, &QComboBox::activated, this, &TemplatesPage::showMatches);
    connect(m_gallery, &TemplateGallery::currentTemplateChanged, this, [this] {
        m_detail->showTemplate(m_gallery->current() ? *m_gallery->current() : Template());
    });
    connect(m_gallery, &QListWidget::activated, m_detail, &TemplateDetail::open);
    connect(m_detail, &TemplateDetail::opened, this, &TemplatesPage::opened);
    connect(m_detail, &TemplateDetail::failed, this,
            [this](const Error &error) { m_banner->say(Tone::Error, error.message); });
}

QLayout *TemplatesPage::makeHeader(Prompts &prompts)
{
    m_group->setAccessibleName(tr("Kind of template"));
    m_group->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_search->setMaximumWidth(22 * fontMetrics().height());
    auto *folder = new QPushButton(tr("My folder…"));
    connect(folder, &QPushButton::clicked, this, [this, &prompts] {
        prompts.chooseFolder(this, [this](const QString &path) {
            m_preferences.setTemplateFolder(path);
            reload();
            m_banner->say(Tone::Success,
                          tr("Your templates are now read from, and saved to, %1.").arg(path));
        });
    });

    auto *header = new QHBoxLayout;
    header->addWidget(Label::heading(tr("Templates"), Label::Level::Page));
    header->addSpacing(spacing);
    header->addWidget(m_search, 10);
    header->addWidget(m_group);
    header->addStretch(1);
    header->addWidget(m_folder = folder);
    return header;
}

void TemplatesPage::showEvent(QShowEvent * /*event*/)
{
    reload();
}

void TemplatesPage::reload()
{
    m_banner->hide();
    m_saved = templates::savedIn(m_preferences.templateFolder());
    m_folder->setToolTip(asToolTip(tr("Your templates are plain files in %1. Choose another "
                                      "folder, such as one in your team's git repository.")
                                       .arg(m_preferences.templateFolder())));
    m_requests = std::make_unique<QObject>();
    const auto earlier = std::exchange(m_shared, {});
    for (Cluster *cluster : m_workspace.clusters()) {
        m_shared.insert(cluster->id(), earlier.value(cluster->id()));
        cluster->fetchTemplates(
            m_requests.get(), [this, id = cluster->id()](const Result<QList<Template>> &found) {
                if (found) {
                    m_shared.insert(id, *found);
                    showMatches();
                } else if (found.error().code != signInCode) {
                    m_banner->say(Tone::Warning, tr("The templates of %1 could not be fetched. %2")
                                                     .arg(id, found.error().message));
                }
            });
    }
    showMatches();
}

void TemplatesPage::showMatches()
{
    QList<Template> all = m_saved + templates::builtIn();
    for (const QList<Template> &shared : std::as_const(m_shared))
        all += shared;

    QStringList groups{tr("All kinds")};
    for (const Template &each : std::as_const(all))
        groups.append(each.group);
    groups.removeDuplicates();
    const qsizetype chosen = std::max<qsizetype>(groups.indexOf(m_group->currentText()), 0);
    m_group->clear();
    m_group->addItems(groups);
    m_group->setCurrentIndex(int(chosen));

    all.removeIf([&](const Template &each) {
        return (chosen > 0 && each.group != groups[chosen]) || !each.matches(m_search->text());
    });
    m_gallery->showTemplates(all);
}

} // namespace jobsmith
