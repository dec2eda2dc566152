#include "ui/editor/EditorContext.h"

#include "images/Catalogue.h"

namespace jobsmith {

EditorContext::EditorContext(JobDocument &ofDocument, Workspace &inWorkspace,
                             Preferences &withPreferences, Prompts &withPrompts)
    : document(ofDocument)
    , workspace(inWorkspace)
    , preferences(withPreferences)
    , prompts(withPrompts)
    , m_target(&workspace.defaultTarget())
{
}

void EditorContext::setTarget(Target &target)
{
    m_target = &target;
    emit targetChanged();
}

void EditorContext::setShowsSecrets(bool shows)
{
    if (std::exchange(m_showsSecrets, shows) != shows)
        emit showsSecretsChanged();
}

Assistant EditorContext::assistant()
{
    if (m_images.isEmpty()) {
        const auto catalogue =
            images::Catalogue::load(workspace.folders(), preferences.recentImages());
        for (const images::Entry &entry : catalogue.entries)
            m_images.append({entry.image, entry.label});
    }
    return {document.lastReadable(), m_images, m_target->user()};
}

void EditorContext::noteImage(const QString &image)
{
    preferences.addRecentImage(image);
    m_images.clear();
}

} // namespace jobsmith
