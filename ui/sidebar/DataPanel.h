#pragma once

#include "targets/Cluster.h"
#include "ui/sidebar/Panel.h"

class QCheckBox;
class QLineEdit;

namespace jobsmith {

/// The storages that the job mounts, among those that the target has.
class DataPanel : public Panel
{
    Q_OBJECT

public:
    explicit DataPanel(FieldBinder &binder);

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Row
    {
        QWidget *widget;
        QCheckBox *tick;
        Label *facts;
        FieldEditor *path;
    };

    Row makeRow();
    void fetch();
    void showStatus(const QString &text);
    QStringList mounted() const;
    void follow();
    void showRow(const Row &row, const QString &name) const;
    void setMounted(const QString &name, bool isMounted);

    Label *m_status;
    QVBoxLayout *m_list;
    QLineEdit *m_other;
    QList<Row> m_rows;
    QList<Storage> m_offered;
    std::unique_ptr<QObject> m_request;
};

} // namespace jobsmith
