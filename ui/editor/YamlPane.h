#pragma once

#include "document/JobDocument.h"

#include <QWidget>

class QPushButton;

namespace jobsmith {

class Banner;
class CodeEditor;
class Label;

/// The text view of a document. It is read-only until Edit; Save keeps the result if it has no
/// errors, and Cancel brings back the text from before. Neither touches the file on disk.
class YamlPane : public QWidget
{
    Q_OBJECT

public:
    explicit YamlPane(JobDocument &document);

    bool isEditing() const { return m_textBeforeEditing.has_value(); }
    void startEditing();
    void reveal(TextRange range);

signals:
    void editingChanged();

private:
    void save();
    void cancel();
    void setTextBeforeEditing(const std::optional<QByteArray> &text);
    void followDocument();

    JobDocument &m_document;
    std::optional<QByteArray> m_textBeforeEditing;
    Label *m_hint;
    QPushButton *m_edit;
    QPushButton *m_save;
    QPushButton *m_cancel;
    Banner *m_warning;
    CodeEditor *m_editor;
};

} // namespace jobsmith
