#include "ui/editor/ImportReport.h"

#include "core/Tr.h"
#include "ui/controls/Banner.h"
#include "ui/controls/ReadingDialog.h"

#include <QPlainTextEdit>

namespace jobsmith {

namespace {

void announce(Banner &banner, const QString &origin, const QString &described,
              const QStringList &notes, bool needsAttention)
{
    const auto showReport = [&banner, notes, origin] {
        auto *view = new QPlainTextEdit(notes.join(u"\n\n"));
        view->setAccessibleName(Tr::tr("Report"));
        view->setReadOnly(true);
        (new ReadingDialog(Tr::tr("What has changed from %1").arg(origin), view, &banner))->open();
        banner.show(); // It is the only way back to the report.
    };
    QList<Banner::Choice> choices;
    if (!notes.isEmpty())
        choices.append(
            {notes.size() == 1 ? Tr::tr("Show 1 note") : Tr::tr("Show %1 notes").arg(notes.size()),
             showReport});
    banner.say(needsAttention ? Tone::Warning : Tone::Accent,
               Tr::tr("This job was converted from %1. The original is untouched.").arg(described)
                   + (needsAttention ? Tr::tr(" Read the notes before you submit it.") : QString()),
               choices);
}

} // namespace

void announceImport(Banner &banner, const QString &origin, const Importer &importer,
                    const Import &import)
{
    QStringList notes;
    for (const Diagnostic &note : import.report)
        notes << Tr::tr("Line %1 of the original: %2").arg(note.place.line).arg(note.message);
    announce(banner, origin, origin + ", "_L1 + importer.title, notes, import.needsAttention);
}

void announceConversion(Banner &banner, const QString &origin, const QStringList &notes)
{
    announce(banner, origin, origin, notes, !notes.isEmpty());
}

} // namespace jobsmith
