#include "ui/sidebar/DataPanel.h"

#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace jobsmith {
namespace {

constexpr qsizetype mostStorageRows = 100;

/// A storage that the job lists has a field for its path, so the path is left out here.
QString factsOf(const Storage &storage, bool isListed)
{
    QStringList facts;
    if (!isListed)
        facts << storage.mountPath;
    if (storage.isReadOnly)
        facts << (*storage.isReadOnly ? DataPanel::tr("read-only") : DataPanel::tr("writable"));
    if (storage.isDefault)
        facts << DataPanel::tr("a default");
    if (!storage.isShared)
        facts << DataPanel::tr("your own folder");
    return facts.join(u", ");
}

} // namespace

DataPanel::DataPanel(FieldBinder &binder)
    : Panel(binder, tr("The cluster's storages to mount in each task."))
    , m_status(Label::paragraph())
    , m_other(lineEdit(tr("Another storage"), tr("Another storage, by name")))
{
    m_status->setAccessibleName(tr("Storages of the target"));
    addEditors({Field::Storages});
    add(m_status);
    auto *rows = new QWidget;
    m_list = new QVBoxLayout(rows);
    m_list->setContentsMargins({});
    add(rows);
    add(m_other);

    connect(m_other, &QLineEdit::returnPressed, this, [this] {
        if (const QString name = m_other->text().trimmed(); !name.isEmpty())
            setMounted(name, true);
        m_other->clear();
    });
    connect(&context(), &EditorContext::targetChanged, this, [this] {
        m_offered.clear();
        fetch();
    });
    whenTextChanges([this] { follow(); });
}

void DataPanel::showEvent(QShowEvent * /*event*/)
{
    fetch();
}

void DataPanel::fetch()
{
    m_request = std::make_unique<QObject>();
    binder().follow();
    Cluster *cluster = context().workspace.cluster(context().target().id()).value_or(nullptr);
    if (!cluster || !isVisible())
        return showStatus(tr("This computer mounts none. Choose a cluster to see what it has."));
    showStatus(m_offered.isEmpty() ? tr("Asking %1…").arg(cluster->displayName()) : QString());
    cluster->fetchStorages(m_request.get(), [this, cluster](const Result<QList<Storage>> &found) {
        if (!found)
            return showStatus(found.error().message);
        m_offered = *found;
        showStatus(found->isEmpty() ? tr("%1 has no storages for you.").arg(cluster->displayName())
                                    : QString());
        binder().follow();
    });
}

void DataPanel::showStatus(const QString &text)
{
    m_status->setText(text);
    m_status->setHidden(text.isEmpty());
}

QStringList DataPanel::mounted() const
{
    QStringList names = binder().file().fieldKeys({Field::Storage});
    if (binder().file().fieldText({Field::Storages}) == storages::defaults) {
        for (const Storage &storage : m_offered) {
            if (storage.isDefault)
                names.append(storage.name);
        }
    }
    return names;
}

DataPanel::Row DataPanel::makeRow()
{
    const Row row{new QWidget, new QCheckBox, Label::paragraph(),
                  binder().makeEditor(Field::Storage)};
    row.tick->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *layout = new QVBoxLayout(row.widget);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 4);
    for (QWidget *widget : QList<QWidget *>{row.tick, row.facts, row.path})
        layout->addWidget(widget);
    m_list->addWidget(row.widget);
    connect(row.tick, &QCheckBox::clicked, this,
            [this, row](bool isOn) { setMounted(row.path->key(), isOn); });
    return row;
}

void DataPanel::follow()
{
    QStringList names;
    for (const Storage &storage : std::as_const(m_offered))
        names.append(storage.name);
    names += mounted();
    names.removeDuplicates();
    while (m_rows.size() < std::min(names.size(), mostStorageRows))
        m_rows.append(makeRow());
    for (qsizetype index = 0; index < m_rows.size(); ++index)
        showRow(m_rows[index], names.value(index));
}

void DataPanel::showRow(const Row &row, const QString &name) const
{
    const auto offered = std::ranges::find(m_offered, name, &Storage::name);
    const bool isOffered = offered != m_offered.end();
    const bool isListed = binder().file().fieldKeys({Field::Storage}).contains(name);
    const QString usualPath =
        isOffered ? offered->mountPath : binder().specOf(Field::Storage)->placeholder;
    row.widget->setHidden(name.isEmpty());
    row.tick->setText(asCaption(name));
    row.tick->setChecked(mounted().contains(name));
    row.facts->setTone(isOffered ? Tone::Muted : Tone::Warning);
    row.facts->setText(!isOffered ? tr("The cluster has no such storage for you.")
                                  : factsOf(*offered, isListed));
    row.facts->setHidden(m_offered.isEmpty());
    row.path->setKey(name);
    row.path->setVisible(isListed);
    auto &line = static_cast<QLineEdit &>(row.path->input().control());
    line.setAccessibleName(tr("Mount path of %1").arg(name));
    line.setPlaceholderText(usualPath);
}

/// Starting from the defaults, those that stay ticked are written out.
void DataPanel::setMounted(const QString &name, bool isMounted)
{
    const QStringList listed = binder().file().fieldKeys({Field::Storage});
    if (listed.contains(name) && !isMounted) {
        binder().applyStep(RemoveEntry{binder().refOf(Field::Storage, name)});
        return;
    }
    SetFields edit;
    if (listed.isEmpty())
        edit.edits.append(SetField{{Field::Storages}, storages::none});
    for (const QString &each : mounted() + QStringList{name}) {
        if (!listed.contains(each) && (each != name || isMounted))
            edit.edits.append(SetField{binder().refOf(Field::Storage, each), {}});
    }
    if (!edit.edits.isEmpty())
        binder().applyStep(edit);
}

} // namespace jobsmith
