#include "ui/images/ImageSources.h"

#include "core/Search.h"
#include "ui/controls/Card.h"
#include "ui/controls/LineEdit.h"
#include "ui/controls/TwoLineList.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QPushButton>

namespace jobsmith {

ImageSource::ImageSource(const QString &searchName, const QString &listName)
    : m_controls(new QHBoxLayout)
    , m_search(searchField(searchName))
    , m_list(new TwoLineList(listName))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_controls);
    m_controls->addWidget(m_search, 1);
    layout->addWidget(new Card(m_list), 1);
    setFocusProxy(m_search);
    connect(m_list, &TwoLineList::pointedAt, this, &ImageSource::pointedAt);
    connect(m_list, &TwoLineList::rowDoubleClicked, this, &ImageSource::chosen);
    connect(m_list, &TwoLineList::rowEntered, this, &ImageSource::chosen);
}

void ImageSource::addControl(QWidget *control)
{
    m_controls->addWidget(control);
}

void ImageSource::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter
        && event->key() != Qt::Key_Down)
        return QWidget::keyPressEvent(event);
    if (m_list->count() > 0) {
        m_list->setCurrentRow(0);
        m_list->setFocus();
    }
}

CatalogueSource::CatalogueSource(images::Catalogue catalogue)
    : ImageSource(tr("Search the catalogue"), tr("Catalogue"))
    , m_catalogue(std::move(catalogue))
    , m_framework(new QComboBox)
    , m_hardware(new QComboBox)
{
    m_framework->setAccessibleName(tr("Framework"));
    m_framework->addItems(QStringList{tr("All frameworks")} + m_catalogue.frameworks());
    m_hardware->setAccessibleName(tr("Hardware"));
    m_hardware->addItems({tr("GPU or CPU"), tr("GPU"), tr("CPU")});
    for (QComboBox *box : {m_framework, m_hardware}) {
        addControl(box);
        connect(box, &QComboBox::activated, this, &CatalogueSource::showMatches);
    }
    connect(&search(), &QLineEdit::textChanged, this, &CatalogueSource::showMatches);
    showMatches();
}

void CatalogueSource::showMatches()
{
    const images::Filter filter{
        search().text(), m_framework->currentIndex() > 0 ? m_framework->currentText() : QString(),
        images::Hardware(m_hardware->currentIndex())};
    QList<TwoLineList::Row> rows;
    for (const images::Entry &entry : m_catalogue.matching(filter)) {
        QStringList badge{entry.isRecent ? tr("Recent") : QString(),
                          entry.hardware == images::Hardware::Any
                              ? QString()
                              : m_hardware->itemText(int(entry.hardware))};
        badge.removeAll(QString());
        rows.append({entry.label,
                     entry.note.isEmpty() ? entry.image : entry.image + u" · "_s + entry.note,
                     badge.join(u" · "), entry.image, entry.note});
    }
    list().showRows(
        rows, tr("Nothing in the catalogue matches. Try Docker Hub, or type any image below."));
}

HubSource::HubSource(images::Registries &registries)
    : ImageSource(tr("Search Docker Hub"), tr("Docker Hub results"))
    , m_registries(registries)
{
    auto *button = new QPushButton(tr("Search"));
    button->setAutoDefault(false);
    addControl(button);
    connect(button, &QPushButton::clicked, this, &HubSource::ask);
    connect(&search(), &QLineEdit::returnPressed, this, &HubSource::ask);
    ask();
}

void HubSource::ask()
{
    const QString words = search().text().simplified();
    m_request = std::make_unique<QObject>();
    list().showRows({}, words.isEmpty() ? tr("Type a name, and press Return.") : tr("Searching…"));
    if (words.isEmpty())
        return;
    m_registries.searchHub(
        words, m_request.get(), [this](const Result<QList<images::SearchHit>> &hits) {
            QList<TwoLineList::Row> rows;
            for (const images::SearchHit &hit : hits.value_or(QList<images::SearchHit>())) {
                rows.append(
                    {hit.name, hit.description.isEmpty() ? tr("No description") : hit.description,
                     (hit.isOfficial ? tr("Official · %1 stars") : tr("%1 stars")).arg(hit.stars)});
            }
            list().showRows(rows, hits ? tr("Docker Hub has nothing of that name.")
                                       : hits.error().message);
        });
}

TagSource::TagSource(images::Registries &registries)
    : ImageSource(tr("Search the tags"), tr("Tags"))
    , m_registries(registries)
{
    connect(&search(), &QLineEdit::textChanged, this, &TagSource::showMatches);
}

void TagSource::showTagsOf(const Result<ImageReference> &image,
                           const std::optional<images::Login> &login)
{
    if (image && image->name == m_repository && !m_tags.names.isEmpty())
        return;
    m_request = std::make_unique<QObject>();
    m_tags = {};
    list().showRows({}, image ? tr("Asking %1…").arg(image->host)
                              : tr("Type an image below, and check it."));
    if (!image)
        return;
    m_repository = image->name;
    m_registries.listTags(*image, login, m_request.get(), [this](const Result<images::Tags> &tags) {
        if (!tags)
            return list().showRows({}, tags.error().message);
        m_tags = *tags;
        showMatches();
    });
}

void TagSource::showMatches()
{
    QList<TwoLineList::Row> rows;
    for (const QString &tag : std::as_const(m_tags.names)) {
        if (holdsAllWords({tag}, search().text()))
            rows.append({.title = tag, .value = m_repository + u':' + tag});
    }
    search().setPlaceholderText(m_tags.isCut
                                    ? tr("Search the first %1 tags").arg(m_tags.names.size())
                                    : tr("Search the tags"));
    list().showRows(rows, tr("No tag of %1 matches.").arg(m_repository));
}

} // namespace jobsmith
