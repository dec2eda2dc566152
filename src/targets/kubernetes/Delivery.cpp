#include "targets/kubernetes/Delivery.h"

#include "core/Operation.h"
#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/kubernetes/Names.h"
#include "net/Address.h"
#include "net/Backoff.h"
#include "targets/ArrivalCheck.h"
#include "targets/Cluster.h"

#include <QDeadlineTimer>

namespace jobsmith::kubernetes {
namespace {

/// Whether the server's object has all that the file says. It adds defaults of its own.
bool holdsAllOf(const QJsonValue &stored, const QJsonValue &written)
{
    if (written.isObject()) {
        const QJsonObject object = written.toObject();
        return std::ranges::all_of(object.keys(), [&](const QString &key) {
            return holdsAllOf(stored[key], object[key]);
        });
    }
    if (!written.isArray())
        return written.isNull() || stored.toVariant().toString() == written.toVariant().toString()
               || (stored.isUndefined() && written == false);
    const QJsonArray items = written.toArray();
    const QJsonArray storedItems = stored.toArray();
    return std::equal(storedItems.begin(), storedItems.end(), items.begin(), items.end(),
                      holdsAllOf);
}

/// The object's content as the server would give it back.
QJsonObject contentToCompare(QJsonObject object)
{
    const QJsonObject texts = object.take("stringData"_L1).toObject();
    QJsonObject data = object["data"_L1].toObject();
    for (const QString &key : texts.keys())
        data.insert(key, QString::fromLatin1(texts[key].toString().toUtf8().toBase64()));
    object.insert("data"_L1, data);
    object.remove("metadata"_L1);
    return object;
}

QString strictly(const QString &path)
{
    return withParameter(path, "fieldValidation"_L1, u"Strict"_s);
}

/// The state of one submission, which lives as long as any of its requests.
class Delivery : public std::enable_shared_from_this<Delivery>
{
public:
    Delivery(const Api &api, Payload payload)
        : m_api(api)
        , m_payload(std::move(payload))
        , m_items(m_payload.objects.size())
    {
    }

    void rehearse(const Callback<> &done) { forEach({&Delivery::locate, &Delivery::tryOut}, done); }
    void create(const Callback<> &done) { forEach({&Delivery::make}, done); }
    void findMissing(const QJsonObject &job, const Callback<QStringList> &done);
    void undo(const Error &cause, const Callback<QJsonObject> &done);

    QStringList alreadyThere() const;
    const QJsonObject &job() const { return m_job; }

private:
    struct Item
    {
        QString collection;
        bool wasThere = false;
        QString madeUid; ///< Set once this submission has made it.
    };

    using Action = void (Delivery::*)(qsizetype, const Callback<> &);

    void forEach(const QList<Action> &actions, const Callback<> &done);
    void locate(qsizetype index, const Callback<> &done);
    void tryOut(qsizetype index, const Callback<> &done);
    void compareWithNamesake(qsizetype index, const Callback<> &done);
    void lookForOwned(qsizetype index, const Callback<> &done);
    Result<> checkKept(qsizetype index, const QJsonObject &accepted) const;
    void make(qsizetype index, const Callback<> &done) { post(index, std::nullopt, done); }
    /// `check` is unset until a reply has been lost.
    void post(qsizetype index, const std::optional<ArrivalCheck> &check, const Callback<> &done);
    void lookFor(qsizetype index, const Error &cause, const ArrivalCheck &check,
                 const Callback<> &done);
    void noteMade(qsizetype index, const QJsonObject &made);
    QString pathOf(qsizetype index) const;
    tl::unexpected<Error> refusal(qsizetype index, const Error &error) const;

    Api m_api;
    Payload m_payload;
    QList<Item> m_items;
    QJsonObject m_job;
    /// A namespace or a queue is yet to be made, so a dry run of what needs it cannot pass.
    bool m_awaitsGroundwork = false;
};

void Delivery::forEach(const QList<Action> &actions, const Callback<> &done)
{
    QList<Step> steps;
    for (qsizetype index = 0; index < m_items.size(); ++index) {
        for (const Action action : actions)
            steps.append(std::bind_front(action, shared_from_this(), index));
    }
    inSequence(steps, done); // Each callback holds the steps, and so this.
}

QString Delivery::pathOf(qsizetype index) const
{
    return m_items[index].collection + u'/' + net::escaped(nameOf(m_payload.objects[index].object));
}

tl::unexpected<Error> Delivery::refusal(qsizetype index, const Error &error) const
{
    const ManifestObject &entry = m_payload.objects[index];
    Error located = m_payload.located(error, entry);
    if (error.code == conflictCode && entry.part == ManifestObject::Part::Job)
        located = {nameTakenCode, Tr::tr("There is a job named \"%1\" in the namespace %2 already.")
                                      .arg(m_payload.id.name, m_payload.id.nameSpace)};
    else if (entry.part != ManifestObject::Part::Job)
        located.message.prepend(entry.label() + ": "_L1);
    return fail(located);
}

void Delivery::locate(qsizetype index, const Callback<> &done)
{
    const QString version = m_payload.objects[index].object.value("apiVersion"_L1).toString();
    if (m_payload.objects[index].part == ManifestObject::Part::Job) {
        m_items[index].collection = m_payload.id.collection();
        return done({});
    }
    m_api.get(collectionPath(version, {}, {}), [=, this](const Result<QJsonObject> &group) {
        if (!group && group.error().code != notFoundCode)
            return done(fail(group.error()));
        ManifestObject &entry = m_payload.objects[index];
        for (const QJsonValue resource :
             group.value_or(QJsonObject()).value("resources"_L1).toArray()) {
            const QString plural = resource["name"_L1].toString();
            if (resource["kind"_L1] != entry.kind() || plural.contains(u'/'))
                continue;
            QJsonObject metadata = entry.object["metadata"_L1].toObject();
            if (!resource["namespaced"_L1].toBool())
                metadata.remove("namespace"_L1);
            entry.object.insert("metadata"_L1, metadata);
            m_items[index].collection =
                collectionPath(version, metadata.value("namespace"_L1).toString(), plural);
            return done({});
        }
        done(refusal(index,
                     {notFoundCode,
                      Tr::tr("%1 has no such kind of object in %2.").arg(m_api.name(), version)}));
    });
}

void Delivery::tryOut(qsizetype index, const Callback<> &done)
{
    const ManifestObject &entry = m_payload.objects[index];
    m_api.call("POST", strictly(withParameter(m_items[index].collection, "dryRun"_L1, u"All"_s)),
               entry.object, [=, this](const Result<QJsonObject> &accepted) {
                   if (accepted) {
                       m_awaitsGroundwork = m_awaitsGroundwork || entry.kind() == "Namespace"_L1
                                            || entry.kind() == "Queue"_L1;
                       return done(checkKept(index, *accepted));
                   }
                   const Error &error = accepted.error();
                   if (error.code == conflictCode && entry.part == ManifestObject::Part::Other)
                       return compareWithNamesake(index, done);
                   // Making it is strict too, so nothing gets past.
                   done(m_awaitsGroundwork && error.message.contains("not found"_L1)
                            ? Result<>()
                            : refusal(index, error));
               });
}

/// An existing object is never overwritten, since other jobs may depend on it.
void Delivery::compareWithNamesake(qsizetype index, const Callback<> &done)
{
    m_api.get(pathOf(index), [=, this](const Result<QJsonObject> &stored) {
        if (!stored)
            return done(refusal(index, stored.error()));
        m_items[index].wasThere =
            holdsAllOf(*stored, contentToCompare(m_payload.objects[index].object));
        done(
            m_items[index].wasThere
                ? Result<>()
                : refusal(
                      index,
                      {conflictCode,
                       Tr::tr("%1 has one of this name with other content, and Jobsmith overwrites "
                              "nothing. Rename yours, or take it out of the file to use that one.")
                           .arg(m_api.name())}));
    });
}

/// An older server knows these fields, and drops them without a word.
Result<> Delivery::checkKept(qsizetype index, const QJsonObject &accepted) const
{
    for (const auto key : {"successPolicy"_L1, "backoffLimitPerIndex"_L1}) {
        if (!m_payload.objects[index].object["spec"_L1][key].isUndefined()
            && accepted["spec"_L1][key].isUndefined())
            return refusal(index,
                           {"refused"_L1, Tr::tr("%1 drops spec.%2, so the job would not end as it "
                                                 "should. That needs Kubernetes 1.33, or Volcano.")
                                              .arg(m_api.name(), key)});
    }
    return {};
}

QStringList Delivery::alreadyThere() const
{
    QStringList labels;
    for (qsizetype index = 0; index < m_items.size(); ++index) {
        if (m_items[index].wasThere)
            labels << m_payload.objects[index].label();
    }
    return labels;
}

void Delivery::post(qsizetype index, const std::optional<ArrivalCheck> &check,
                    const Callback<> &done)
{
    if (m_items[index].wasThere)
        return done({});
    QJsonObject object = m_payload.objects[index].object;
    if (m_payload.objects[index].part == ManifestObject::Part::Owned) {
        QJsonObject metadata = object["metadata"_L1].toObject();
        metadata.insert("ownerReferences"_L1, QJsonArray{m_payload.id.reference(uidOf(m_job))});
        object.insert("metadata"_L1, metadata);
    }
    m_api.call("POST", strictly(m_items[index].collection), object,
               [=, this](const Result<QJsonObject> &made) {
                   if (made)
                       noteMade(index, *made);
                   if (made || (!isTransient(made.error()) && made.error().code != conflictCode))
                       return done(made ? Result<>() : refusal(index, made.error()));
                   lookFor(index, made.error(), check.value_or(ArrivalCheck()), done);
               });
}

/// Sending it again cannot make two: the name is fixed, and the annotation tells whose it is.
void Delivery::lookFor(qsizetype index, const Error &cause, const ArrivalCheck &check,
                       const Callback<> &done)
{
    using enum ArrivalCheck::Finding;
    const auto look = [=, this](const Callback<ArrivalCheck::Finding> &looked) {
        m_api.get(pathOf(index), [=, this](const Result<QJsonObject> &found) {
            if (!found)
                return looked(found.error().code == notFoundCode
                                  ? Result<ArrivalCheck::Finding>(Absent)
                                  : fail(found.error()));
            if (annotationOf(*found, notes::submission) != m_payload.choices.submission)
                return looked(Namesake);
            noteMade(index, *found);
            looked(Arrived);
        });
    };
    check.run(
        look, ArrivalCheck::IfAbsent::SaySo, m_api.context,
        [=, this](ArrivalCheck::Finding finding) {
            const ManifestObject &entry = m_payload.objects[index];
            switch (finding) {
            case Arrived:
                return done({});
            case Namesake:
                return done(refusal(
                    index, {conflictCode, Tr::tr("Someone else has just made one of this name.")}));
            case Absent:
                // A failure that the server has reported itself, as of a webhook, would only come
                // again.
                if (cause.code == "server"_L1)
                    return done(refusal(index, cause));
                if (check.hasTimeLeft())
                    return post(index, check, done);
                [[fallthrough]]; // A request that got no answer may still arrive.
            case Unknown:
                return done(
                    fail(entry.part == ManifestObject::Part::Job ? unconfirmedCode : cause.code,
                         Tr::tr("%1 It is not known whether the %2 has arrived.")
                             .arg(cause.message, entry.label())));
            }
        });
}

/// Afterwards, create() makes only the owned objects that the job lacks.
void Delivery::findMissing(const QJsonObject &job, const Callback<QStringList> &done)
{
    m_job = job;
    forEach({&Delivery::locate, &Delivery::lookForOwned}, onSuccess(done, [this, done] {
                QStringList labels;
                for (qsizetype index = 0; index < m_items.size(); ++index) {
                    if (!m_items[index].wasThere)
                        labels << m_payload.objects[index].label();
                }
                done(labels);
            }));
}

void Delivery::lookForOwned(qsizetype index, const Callback<> &done)
{
    m_items[index].wasThere = true;
    if (m_payload.objects[index].part != ManifestObject::Part::Owned)
        return done({});
    m_api.get(pathOf(index), [=, this](const Result<QJsonObject> &found) {
        m_items[index].wasThere = found.has_value();
        done(found || found.error().code == notFoundCode ? Result<>() : fail(found.error()));
    });
}

void Delivery::noteMade(qsizetype index, const QJsonObject &made)
{
    m_items[index].madeUid = uidOf(made);
    if (m_payload.objects[index].part == ManifestObject::Part::Job)
        m_job = made;
}

void Delivery::undo(const Error &cause, const Callback<QJsonObject> &done)
{
    const auto removed = std::make_shared<QStringList>();
    const auto left = std::make_shared<QStringList>();
    QList<Step> steps;
    for (qsizetype index = m_items.size() - 1; index >= 0; --index) {
        if (m_items[index].madeUid.isEmpty())
            continue;
        steps.append([=, self = shared_from_this()](const Callback<> &next) {
            self->m_api.remove(
                self->pathOf(index), self->m_items[index].madeUid, [=](const Result<> &gone) {
                    (gone ? removed : left)->append(self->m_payload.objects[index].label());
                    next({});
                });
        });
    }
    inSequence(steps, [=](const Result<> &) {
        Error error = cause;
        if (!steps.isEmpty() && !error.message.endsWith(u'.'))
            error.message += u'.';
        if (!removed->isEmpty())
            error.message += u' ' + Tr::tr("Removed again: %1.").arg(removed->join(u", "));
        if (!left->isEmpty())
            error.message +=
                u' ' + Tr::tr("Made, and could not be removed again: %1.").arg(left->join(u", "));
        done(fail(error));
    });
}

} // namespace

void rehearse(const Api &api, const Payload &payload, const Callback<QStringList> &done)
{
    const auto delivery = std::make_shared<Delivery>(api, payload);
    delivery->rehearse(onSuccess(done, [=] { done(delivery->alreadyThere()); }));
}

void completeDelivery(const Api &api, const Payload &payload, const QJsonObject &job,
                      bool mayCreate, const Callback<QStringList> &done)
{
    const auto delivery = std::make_shared<Delivery>(api, payload);
    delivery->findMissing(job, onSuccess(done, [=](const QStringList &missing) {
                              if (!mayCreate)
                                  return done(missing);
                              delivery->create(onSuccess(done, [done] { done(QStringList()); }));
                          }));
}

void deliver(const Api &api, const Payload &payload, Operation &operation,
             const Callback<QJsonObject> &done)
{
    const auto delivery = std::make_shared<Delivery>(api, payload);
    delivery->rehearse(onSuccess(done, [=, &operation] {
        operation.passPointOfNoReturn();
        delivery->create([=](const Result<> &made) {
            if (made)
                return done(delivery->job());
            // A job that may be there needs what was made for it.
            if (made.error().code == unconfirmedCode)
                done(fail(made.error()));
            else
                delivery->undo(made.error(), done);
        });
    }));
}

} // namespace jobsmith::kubernetes
