#include "targets/Submission.h"

#include "core/Tr.h"
#include "formats/Redaction.h"
#include "targets/Masking.h"

#include <QFileInfo>

namespace jobsmith {

RunSource Submission::source() const
{
    return {
        file.format().id(),
        redact(written.isEmpty() ? file : JobFile::read(written, &file.format()), file.secrets())
            .text,
        {jobIndex, path, options, localInputs}};
}

Submission Submission::from(const JobFile &file, const Origin &origin)
{
    return {file, origin.jobIndex, origin.options, {}, origin.path, origin.localInputs};
}

QString Submission::folder() const
{
    return path.isEmpty() ? QString() : QFileInfo(path).absolutePath();
}

Job Submission::jobWithLocalInputs() const
{
    Job whole = job();
    for (JobInput &input : whole.inputs) {
        input.isLocal = localInputs.contains(input.name);
        input.addresses = localInputs.value(input.name, input.addresses);
    }
    return whole;
}

QString Plan::scriptOf(const Role &role) const
{
    QString text;
    for (const Hook &hook : role.preHooks)
        text += Tr::tr("# First, in a shell of its own:\n%1\n# Then:\n").arg(hook.script);
    text += role.script + u'\n';
    for (const Hook &hook : role.postHooks)
        text += Tr::tr("# After success, in a shell of its own:\n%1\n").arg(hook.script);

    // A value may have been copied into a command or parameter.
    QByteArrayList secrets = submission.file.secretSpellings();
    secrets.removeIf([](const QByteArray &secret) { return secret.size() < 4; });
    return QString::fromUtf8(withSecretsMasked(text.toUtf8(), secrets));
}

QString Plan::description() const
{
    QString text = summary + u'\n';
    for (const QString &note : notes)
        text += "- "_L1 + note + u'\n';
    return text + u'\n' + details;
}

} // namespace jobsmith
