#pragma once

#include "tests/support/fakes/fake_provider.h"

#include <QDeadlineTimer>
#include <QJsonArray>

namespace cw::test {

struct FakeJob {
    FakeSubmit submit{};
    QList<FakeFile> files{};
    FakeProvider::Outcome outcome = FakeProvider::Outcome::Success;
    QDeadlineTimer runTime{};
    bool hasEnded = false;
    bool isForgotten = false;

    [[nodiscard]] bool isRefused() const {
        return outcome == FakeProvider::Outcome::Refused || outcome == FakeProvider::Outcome::Blacked;
    }
    [[nodiscard]] QString faultText() const {
        return outcome == FakeProvider::Outcome::BadInput ? "The image is too small" : "The runner ran out of memory";
    }
};

/// What a fake knows, whichever provider it plays. Used under its lock.
struct FakeBooks {
    using Step = FakeProvider::Step;

    QString address{};
    QMap<Step, QString> elsewhere{};
    FakeProvider::Maker maker{};
    FakeProvider::Outcome outcome = FakeProvider::Outcome::Success;
    int outcomesLeft = 0;
    FakeProvider::Phase furthest = FakeProvider::Phase::Done;
    std::chrono::milliseconds runTime{};
    bool losesCancelRaces = false;
    QList<FakeJob> jobs{};
    QMap<QString, QByteArray> files{};  ///< uploads and results, by name
    QMap<QString, QJsonObject> schemas{};

    [[nodiscard]] QString addressFor(Step step) const { return elsewhere.value(step, address); }
    FakeJob& take(const QString& model, const QJsonObject& input, const QString& id = {});
    /// Null if there is none.
    [[nodiscard]] FakeJob* find(const QString& id);
    /// Ends the job if it is due.
    [[nodiscard]] FakeProvider::Phase advance(FakeJob& job) const;
    /// False if it had ended.
    bool cancel(FakeJob& job) const;
    /// A new name, ending as `original` does.
    QString keepUpload(const QString& original, const QByteArray& bytes);
    /// Of each of a job's files.
    [[nodiscard]] static QStringList namesOf(const FakeJob& job);
    [[nodiscard]] QJsonArray urlsOf(const FakeJob& job) const;
    [[nodiscard]] WireReply download(const QString& name) const;
};

/// One provider's side of its wire contract.
class Dialect {
public:
    using Step = FakeProvider::Step;
    using Mishap = FakeProvider::Mishap;
    using Phase = FakeProvider::Phase;
    using Outcome = FakeProvider::Outcome;

    virtual ~Dialect() = default;

    /// Empty if it takes no key.
    [[nodiscard]] virtual QString keyVariable() const = 0;
    /// Empty if none was sent in the provider's way.
    [[nodiscard]] virtual QString keyIn(const WireCall& call) const;
    [[nodiscard]] virtual bool needsKey(const WireCall&, Step step) const { return step != Step::Download; }
    /// If not, a submit is answered when its job has run.
    [[nodiscard]] virtual bool hasQueue() const { return true; }
    /// A GET below /files/ is a download everywhere, and is not asked about.
    [[nodiscard]] virtual Step stepOf(const WireCall& call) const = 0;
    [[nodiscard]] virtual WireReply reply(const WireCall& call, Step step, FakeBooks& books) const = 0;
    /// For Busy, BadKey, NoCredit, BadInput and Expired.
    [[nodiscard]] virtual WireReply refusal(Mishap mishap, const QString& key) const = 0;
};

/// Whether the call is this method on a path that the pattern matches whole.
[[nodiscard]] bool isCall(const WireCall& call, const QString& method, const QString& pattern);
/// Empty if there is none.
[[nodiscard]] WirePart partNamed(const WireCall& call, const QString& name);
[[nodiscard]] QString mimeOf(const QByteArray& bytes);

[[nodiscard]] std::unique_ptr<Dialect> dialectOf(const QString& provider);
[[nodiscard]] std::unique_ptr<Dialect> falDialect();
[[nodiscard]] std::unique_ptr<Dialect> replicateDialect();
[[nodiscard]] std::unique_ptr<Dialect> openAiDialect(bool isOwnServer);
[[nodiscard]] std::unique_ptr<Dialect> geminiDialect();
[[nodiscard]] std::unique_ptr<Dialect> runwayDialect();
[[nodiscard]] std::unique_ptr<Dialect> runPodDialect();
[[nodiscard]] std::unique_ptr<Dialect> comfyUiDialect();

}  // namespace cw::test
