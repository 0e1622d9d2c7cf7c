#include "core/generate/providers/wired_provider.h"

#include "core/base/safe_files.h"

#include <QFileInfo>

#include <algorithm>

namespace cw {

Standing WiredProvider::poll(const Request&, const QJsonObject&, const Job&) const {
    throw m_line.setback(Setback::Kind::Gone, Billing::Perhaps, QObject::tr("This provider keeps no results"));
}

void WiredProvider::download(const Output& output, const QString& path, const Job& job) const {
    m_line.download(output, path, job, ProviderLine::Key::Never);
}

QJsonObject WiredProvider::schemaOf(const QString&, const Job&) const {
    throw unsendable(QObject::tr("It does not publish its models' settings."),
                     QObject::tr("Add the model to your catalogue file by hand."));
}

Parcel WiredProvider::parcelOf(const QString& path, int mostMiB) const {
    const qint64 mostBytes = qint64(mostMiB) << 20;
    if (QFileInfo(path).size() > mostBytes)
        throw unsendable(QObject::tr("A file is larger than the %1 MiB that it takes.").arg(mostMiB),
                         QObject::tr("Use a smaller picture or a shorter clip."));
    Parcel parcel = labelledParcel(path);
    parcel.bytes = readWhole(path, mostBytes);
    return parcel;
}

Parcel WiredProvider::pictureOf(const QString& dataUri) const {
    Parcel parcel = parcelOfDataUri(dataUri);
    if (parcel.type.startsWith("image/")) return parcel;
    throw unsendable(QObject::tr("One of the files is not a picture."), QObject::tr("Use a PNG, JPEG or WebP."));
}

HttpAnswer WiredProvider::store(const HttpCall& call, const Job& job) const {
    HttpAnswer answer = m_line.send(call, Errand::Free, job, ProviderLine::Key::Never);
    // Its "forbidden" is about the signature, and says nothing of the key.
    if (kindOf(answer, Errand::Free) == Setback::Kind::BadKey) throw m_line.unreadable(Errand::Free);
    m_line.require(answer, Errand::Free);
    return answer;
}

Setback WiredProvider::unsendable(const QString& cause, const QString& remedy) const {
    Setback setback = m_line.setback(Setback::Kind::BadInput, Billing::No);
    setback.cause = m_line.quoted(cause);
    setback.remedy = remedy;
    return setback;
}

Setback WiredProvider::failure(const QString& said, Billing billing) const {
    return asVerdict(m_line.setback(kindOfFailure(said), billing, said));
}

QString WiredProvider::modelPath(const QString& model, int least, int most) const {
    const QStringList parts = model.split('/');
    if (parts.size() >= least && parts.size() <= most && std::ranges::all_of(parts, isPathPart)) return model;
    throw unsendable(QObject::tr("“%1” is not one of its model ids.").arg(model),
                     QObject::tr("Copy the id from the model's page."));
}

Standing WiredProvider::accepted(const QJsonValue& id) const {
    if (!isPathPart(id.toString())) throw m_line.unreadable(Errand::Submit);
    return standingOf({{"id", id}}, Standing::State::Queued);
}

QString WiredProvider::partOf(const QJsonObject& ticket, const QString& key) const {
    if (isPathPart(ticket[key].toString())) return ticket[key].toString();
    throw m_line.setback(Setback::Kind::Gone, Billing::Perhaps, QObject::tr("The project's record of it is damaged"));
}

Standing WiredProvider::standingOf(const QJsonObject& ticket, Standing::State state) const {
    return {state, ticket["id"].toString(), ticket};
}

Standing WiredProvider::finished(const QList<Output>& outputs, const QJsonObject& ticket) const {
    if (outputs.isEmpty()) throw m_line.setback(Setback::Kind::Empty, Billing::Perhaps);
    Standing standing = standingOf(ticket, Standing::State::Done);
    standing.outputs = outputs;
    return standing;
}

void WiredProvider::askToStop(const HttpCall& call, const Job& job) const {
    const HttpAnswer answer = m_line.send(call, Errand::Poll, job);
    if (!QList{400, 404, 409}.contains(answer.status)) m_line.require(answer, Errand::Poll);
}

}  // namespace cw
