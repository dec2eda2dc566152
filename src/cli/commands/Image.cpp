#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Steps.h"
#include "core/Tr.h"
#include "images/Catalogue.h"
#include "settings/Preferences.h"

namespace jobsmith::cli {
namespace {

Result<Exit> listImages(Session &session)
{
    const Folders &folders = session.workspace().folders();
    const auto catalogue = images::Catalogue::load(folders, Preferences(folders).recentImages());
    if (catalogue.problem)
        Session::warn(catalogue.problem->message);
    QList<QStringList> rows{{u"IMAGE"_s, u"LABEL"_s}};
    for (const images::Entry &entry : catalogue.matching({session.value(u"WORDS"_s)}))
        rows.append({entry.image, entry.label});
    session.print(formatTable(rows));
    return Exit::Success;
}

Result<Exit> checkImage(Session &session)
{
    return ImageReference::parse(session.value(u"IMAGE"_s)).map([&](const ImageReference &image) {
        session.workspace().registries().check(
            image, {}, &session, [&session](const images::Presence &presence) {
                session.printLine(
                    QStringList{u"found"_s, u"missing"_s, u"unknown"_s}.at(int(presence.state)));
                Session::tell(presence.message);
                session.finish(presence.state == images::Presence::State::Found ? Exit::Success
                                                                                : Exit::Failure);
            });
        return Exit::Later;
    });
}

Result<Exit> listImageTags(Session &session)
{
    return ImageReference::parse(session.value(u"IMAGE"_s)).map([&](const ImageReference &image) {
        session.workspace().registries().listTags(
            image, {}, &session,
            onSuccess(session.finisher(), [&session](const images::Tags &tags) {
                for (const QString &tag : tags.names)
                    session.printLine(oneLine(tag));
                if (tags.isCut)
                    Session::warn(Tr::tr("The registry has more tags than these."));
                session.finish(Exit::Success);
            }));
        return Exit::Later;
    });
}

Result<Exit> pinImage(Session &session)
{
    return ImageReference::parse(session.value(u"IMAGE"_s)).map([&](const ImageReference &image) {
        session.workspace().registries().inspect(
            image, {}, &session,
            onSuccess(session.finisher(), [&session, image](const images::Details &details) {
                session.printLine(image.pinnedTo(details.digest));
                Session::tell(details.describe());
                session.finish(Exit::Success);
            }));
        return Exit::Later;
    });
}

} // namespace

Command imageCommand()
{
    const Parameter image{u"IMAGE"_s, Parameter::Kind::Required, Tr::tr("As in python:3.13-slim.")};
    return {.name = u"image"_s,
            .summary = Tr::tr("Find container images, and ask their registries about them."),
            .subcommands = {
                {u"list"_s,
                 Tr::tr("Print the catalogue."),
                 {{u"WORDS"_s, Parameter::Kind::Optional, Tr::tr("What to look for.")}},
                 listImages},
                {u"check"_s, Tr::tr("Print found, missing or unknown."), {image}, checkImage},
                {u"tags"_s,
                 Tr::tr("Print its tags, the newest version first."),
                 {image},
                 listImageTags},
                {u"pin"_s,
                 Tr::tr("Print it with its digest, and its size on stderr."),
                 {image},
                 pinImage}}};
}

} // namespace jobsmith::cli
