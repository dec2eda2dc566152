#pragma once

#include <QCoreApplication>

#include <functional>

namespace jobsmith {

class DocumentView;
class Preferences;
class Prompts;

/// The ways to write a view's document somewhere. Each tells of its outcome in that view.
class Saver
{
    Q_DECLARE_TR_FUNCTIONS(Saver)

public:
    Saver(Preferences &preferences, Prompts &prompts);

    /// `then` is called only if the text was saved.
    void save(DocumentView &view, const std::function<void()> &then = {});
    void saveAs(DocumentView &view, const std::function<void()> &then = {});
    void exportCopy(DocumentView &view);
    void saveAsTemplate(DocumentView &view);

private:
    Preferences &m_preferences;
    Prompts &m_prompts;
};

} // namespace jobsmith
