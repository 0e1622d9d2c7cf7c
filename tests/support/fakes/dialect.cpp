#include "tests/support/fakes/dialect.h"

#include <QFileInfo>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QUuid>

#include <algorithm>

namespace cw::test {

FakeJob& FakeBooks::take(const QString& model, const QJsonObject& input, const QString& id) {
    FakeJob job{
        {int(jobs.size()), id.isEmpty() ? QUuid::createUuid().toString(QUuid::WithoutBraces) : id, model, input}};
    job.files = maker(job.submit);
    job.runTime = QDeadlineTimer(runTime);
    if (outcomesLeft > 0) {
        --outcomesLeft;
        job.outcome = outcome;
    }
    const QStringList names = namesOf(job);
    for (qsizetype index = 0; index < names.size(); ++index) files.insert(names[index], job.files[index].bytes);
    return jobs.emplace_back(job);
}

FakeJob* FakeBooks::find(const QString& id) {
    const auto found = std::ranges::find_if(jobs, [&](auto& job) { return job.submit.id == id && !job.isForgotten; });
    return found == jobs.end() ? nullptr : &*found;
}

FakeProvider::Phase FakeBooks::advance(FakeJob& job) const {
    using enum FakeProvider::Phase;
    job.hasEnded |= furthest == Done && job.runTime.hasExpired();
    return job.hasEnded ? Done : furthest == Done ? Running : furthest;
}

bool FakeBooks::cancel(FakeJob& job) const {
    const bool isInTime = advance(job) != FakeProvider::Phase::Done && !losesCancelRaces;
    if (isInTime) job.outcome = FakeProvider::Outcome::Cancelled;
    job.hasEnded = true;
    return isInTime;
}

QString FakeBooks::keepUpload(const QString& original, const QByteArray& bytes) {
    const QString name = QString("upload-%1.%2").arg(files.size()).arg(QFileInfo(original).suffix());
    files.insert(name, bytes);
    return name;
}

QStringList FakeBooks::namesOf(const FakeJob& job) {
    QStringList names;
    for (const FakeFile& file : job.files) {
        const QString suffix = QMimeDatabase().mimeTypeForName(mimeOf(file.bytes)).preferredSuffix();
        names +=
            QString("result-%1-%2.%3").arg(job.submit.index).arg(names.size()).arg(suffix.isEmpty() ? "bin" : suffix);
    }
    return names;
}

QJsonArray FakeBooks::urlsOf(const FakeJob& job) const {
    QJsonArray urls;
    for (const QString& name : namesOf(job)) urls.append(addressFor(Step::Download) + "/files/" + name);
    return urls;
}

WireReply FakeBooks::download(const QString& name) const {
    if (!files.contains(name)) return {404, "Not found"};
    return {200, files[name], {{"Content-Type", mimeOf(files[name])}}};
}

QString Dialect::keyIn(const WireCall& call) const {
    return call.headers["authorization"].section("Bearer ", 1);
}

bool isCall(const WireCall& call, const QString& method, const QString& pattern) {
    return call.method == method &&
           call.path.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
}

WirePart partNamed(const WireCall& call, const QString& name) {
    const auto found = std::ranges::find(call.parts, name, &WirePart::name);
    return found == call.parts.end() ? WirePart() : *found;
}

QString mimeOf(const QByteArray& bytes) {
    return bytes.startsWith("glTF") ? "model/gltf-binary" : QMimeDatabase().mimeTypeForData(bytes).name();
}

std::unique_ptr<Dialect> dialectOf(const QString& provider) {
    if (provider == "fal") return falDialect();
    if (provider == "replicate") return replicateDialect();
    if (provider == "openai" || provider == "ollama" || provider == "llamacpp")
        return openAiDialect(provider != "openai");
    if (provider == "gemini") return geminiDialect();
    if (provider == "runway") return runwayDialect();
    if (provider == "runpod") return runPodDialect();
    if (provider == "comfyui") return comfyUiDialect();
    qFatal("There is no fake of %s", qPrintable(provider));
}

}  // namespace cw::test
