#include "tests/support/fakes/dialect.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cw::test {
namespace {

/// fal's own client can be pointed here only by putting the real host before the path.
WireCall withoutHost(WireCall call) {
    call.path.remove(QRegularExpression(R"(^/(\w+\.)?fal\.(run|ai)(?=/))"));
    return call;
}

QString appOf(const QString& model) {
    return model.section('/', 0, model.startsWith("workflows/") || model.startsWith("comfy/") ? 2 : 1);
}

QString usualField(const QString& model, const QString& type) {
    if (model.contains("train")) return "diffusers_lora_file";
    if (type.startsWith("video/") || type == "image/gif" || type.contains("matroska")) return "video";
    if (type.startsWith("image/")) return model.contains("birefnet") ? "image" : "images[]";
    if (type.startsWith("audio/")) return "audio";
    return type.startsWith("model/") ? "model_glb" : model.contains("motion") ? "fbx_file" : "video";
}

QJsonValue withFile(const QJsonValue& holder, const QStringList& path, const QJsonObject& file) {
    if (path.isEmpty() || path == QStringList{"url"}) return file;
    QJsonObject fields = holder.toObject();
    const QString key = path.first().section('[', 0, 0);
    if (key == path.first())
        fields[key] = withFile(fields.value(key), path.mid(1), file);
    else
        fields[key] = fields.value(key).toArray() + withFile({}, path.mid(1), file);
    return fields;
}

WireReply invalid(const QString& field, const QString& message, const QString& type) {
    const QJsonObject fault{{"loc", QJsonArray{"body", field}}, {"msg", message}, {"type", type}};
    return jsonReply({{"detail", QJsonArray{fault}}}, 422);
}

QString etagOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex();
}

class FalDialect : public Dialect {
public:
    QString keyVariable() const override { return "FAL_KEY"; }
    QString keyIn(const WireCall& call) const override { return call.headers["authorization"].section("Key ", 1); }
    bool needsKey(const WireCall& call, Step step) const override {
        return step != Step::Download && step != Step::Schema && !call.path.startsWith("/put/");
    }

    Step stepOf(const WireCall& sent) const override {
        const WireCall call = withoutHost(sent);
        if (isCall(call, "POST", "/storage/upload/initiate(-multipart)?") || call.path.startsWith("/put/"))
            return Step::Upload;
        if (isCall(call, "GET", "/.+/requests/[^/]+/status")) return Step::Poll;
        if (isCall(call, "GET", "/.+/requests/[^/]+")) return Step::Result;
        if (isCall(call, "PUT", "/.+/requests/[^/]+/cancel")) return Step::Cancel;
        if (isCall(call, "GET", "/v1/models/pricing")) return Step::Check;
        if (isCall(call, "GET", "/api/openapi/queue/openapi.json")) return Step::Schema;
        return isCall(call, "POST", "/[^/]+/.+") ? Step::Submit : Step::Other;
    }

    WireReply reply(const WireCall& sent, Step step, FakeBooks& books) const override {
        const WireCall call = withoutHost(sent);
        if (step == Step::Upload) return upload(call, books);
        if (step == Step::Check) return jsonReply({{"prices", QJsonArray()}});
        if (step == Step::Schema && books.schemas.contains(call.query["endpoint_id"]))
            return jsonReply(books.schemas[call.query["endpoint_id"]]);
        if (step == Step::Submit)
            return jsonReply(statusOf(books.take(call.path.mid(1), call.json()), Phase::Queued, books));

        FakeJob* job = books.find(call.path.section("/requests/", 1).section('/', 0, 0));
        if (!job || call.path.section("/requests/", 0, 0) != '/' + appOf(job->submit.model))
            return refusal(Mishap::Expired, {});
        if (step == Step::Cancel)
            return books.cancel(*job) ? jsonReply({{"status", "CANCELLATION_REQUESTED"}}, 202)
                                      : jsonReply({{"status", "ALREADY_COMPLETED"}}, 400);
        const Phase phase = books.advance(*job);
        if (step == Step::Poll) return jsonReply(statusOf(*job, phase, books), phase == Phase::Done ? 200 : 202);
        return phase == Phase::Done ? resultOf(*job, books)
                                    : jsonReply({{"detail", "Request is still in progress"}}, 400);
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        switch (mishap) {
        case Mishap::Busy:
            return jsonReply({{"detail", "Too many requests at once"}, {"type", "concurrent_requests_limit"}}, 429);
        case Mishap::BadKey:
            return jsonReply({{"detail", "No user found for key " + key}}, 401);
        case Mishap::NoCredit:
            return jsonReply({{"detail", "User is locked. Reason: Exhausted balance."}}, 403);
        case Mishap::BadInput:
            return invalid("image_url", "The image is too small", "image_too_small");
        default:
            return jsonReply({{"status", "NOT_FOUND"}}, 404);
        }
    }

private:
    static WireReply upload(const WireCall& call, FakeBooks& books) {
        if (!call.path.startsWith("/put/")) {
            const QString name = books.keepUpload(call.json().value("file_name").toString(), {});
            return jsonReply({{"upload_url", books.addressFor(Step::Upload) + "/put/" + name + "?signature=a%2Bb"},
                              {"file_url", books.address + "/files/" + name}});
        }
        if (!call.target.endsWith("?signature=a%2Bb")) return {403, "Bad signature"};
        const QString name = call.path.mid(5);
        if (call.method == "PUT") {
            books.files[name] = call.body;
            return jsonReply({{"partNumber", name.section('/', 1).toInt()}, {"etag", etagOf(call.body)}});
        }
        const QString whole = name.section('/', 0, 0);
        for (const QJsonValue part : call.json().value("parts").toArray()) {
            const QByteArray bytes = books.files.take(whole + '/' + QString::number(part["partNumber"].toInt()));
            if (part["etag"] != etagOf(bytes)) return {400, "Unknown part"};
            books.files[whole] += bytes;
        }
        return jsonReply({});
    }

    static QJsonObject statusOf(const FakeJob& job, Phase phase, const FakeBooks& books) {
        const QString url = books.addressFor(Step::Poll) + '/' + appOf(job.submit.model) + "/requests/" + job.submit.id;
        QJsonObject status{{"status", QStringList{"IN_QUEUE", "IN_PROGRESS", "WARMING_UP", "COMPLETED"}[int(phase)]},
                           {"request_id", job.submit.id},
                           {"status_url", url + "/status"},
                           {"response_url", url},
                           {"cancel_url", url + "/cancel"}};
        if (phase == Phase::Queued) status["queue_position"] = 2;
        if (phase == Phase::Done && (job.outcome == Outcome::Failed || job.outcome == Outcome::Cancelled)) {
            status["error"] = job.outcome == Outcome::Failed ? "The runner ran out of memory" : "Request was cancelled";
            status["error_type"] = job.outcome == Outcome::Failed ? "runner_server_error" : "client_cancelled";
        }
        return status;
    }

    WireReply resultOf(const FakeJob& job, const FakeBooks& books) const {
        QJsonObject result{{"seed", job.submit.input["seed"].toInteger(1000 + job.submit.index)}};
        switch (job.outcome) {
        case Outcome::BadInput:
            return refusal(Mishap::BadInput, {});
        case Outcome::Refused:
            return invalid("prompt", "The prompt was flagged", "content_policy_violation");
        case Outcome::Failed:
            return jsonReply({{"detail", "Internal error"}, {"error_type", "runner_server_error"}}, 500);
        case Outcome::Cancelled:
            return jsonReply({{"detail", "Request was cancelled"}}, 400);
        case Outcome::Empty:
            return jsonReply(result);
        default:
            break;
        }
        const QJsonArray urls = books.urlsOf(job);
        QJsonArray flags;
        for (qsizetype index = 0; index < urls.size(); ++index) {
            const FakeFile& file = job.files[index];
            const QString field = file.field.isEmpty() ? usualField(job.submit.model, mimeOf(file.bytes)) : file.field;
            result = withFile(result, field.split('.'), {{"url", urls[index]}, {"content_type", mimeOf(file.bytes)}})
                         .toObject();
            flags.append(job.outcome == Outcome::Blacked);
        }
        if (result.contains("images") || job.outcome == Outcome::Blacked) result["has_nsfw_concepts"] = flags;
        return jsonReply(result);
    }
};

}  // namespace

std::unique_ptr<Dialect> falDialect() {
    return std::make_unique<FalDialect>();
}

}  // namespace cw::test
