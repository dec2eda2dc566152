#pragma once

#include "formats/JobFile.h"
#include "ui/controls/FormDialog.h"

namespace jobsmith {

class SaveTemplateDialog : public FormDialog
{
    Q_OBJECT

public:
    SaveTemplateDialog(JobFile file, QString folder, QWidget *parent);

signals:
    void saved(const QString &path);

private:
    void confirm() override;
    void setReplacing(bool isReplacing);

    JobFile m_file;
    QString m_folder;
    QLineEdit *m_name;
    QLineEdit *m_description;
    bool m_isReplacing = false;
};

} // namespace jobsmith
