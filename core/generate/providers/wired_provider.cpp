#include "core/generate/providers/wired_provider.h"

#include <algorithm>

namespace cw {

Standing WiredProvider::poll(const Request&, const QJsonObject&, const Job&) const {
    throw m_line.setback(Setback::Kind::Gone, Billing::Perhaps, QObject::tr("This provider keeps no results"));
}

void WiredProvider::download(const Output& output, const QString& path, const Job& job) const {
    m_line.download(output, path, job, ProviderLine::Key::Never);
}

QJsonObject WiredProvider::schemaOf(const QString&, const Job&) const {
    Setback setback = m_line.setback(Setback::Kind::BadInput, Billing::No);
    setback.cause = QObject::tr("It does not publish its models' settings.");
    setback.remedy = QObject::tr("Add the model to your catalogue file by hand.");
    throw setback;
}

QString WiredProvider::modelPath(const QString& model, int least, int most) const {
    const QStringList parts = model.split('/');
    if (parts.size() >= least && parts.size() <= most && std::ranges::all_of(parts, isPathPart)) return model;
    Setback setback =
        m_line.setback(Setback::Kind::BadInput, Billing::No, QObject::tr("“%1” is no model id").arg(model));
    setback.remedy = QObject::tr("Copy the id from the model's page.");
    throw setback;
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

void WiredProvider::checkWithMissingThing(const QUrl& url, const Job& job) const {
    const HttpAnswer answer = m_line.send({.url = url}, Errand::Free, job);
    if (answer.status != 404 || answer.json().isEmpty()) std::ignore = m_line.objectIn(answer, Errand::Free);
}

}  // namespace cw
