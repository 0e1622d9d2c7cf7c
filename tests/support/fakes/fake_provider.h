#pragma once

#include "core/generate/providers/service.h"
#include "tests/support/fakes/loopback_server.h"

#include <chrono>
#include <cstdint>

namespace cw::test {

/// A file of a result.
struct FakeFile {
    QByteArray bytes{};
    /// Where fal's answer holds it, as "mask_video.url" or "images[].url". If empty, where its kind usually is.
    QString field{};
};

/// A job that the fake has taken, and so would bill.
struct FakeSubmit {
    int index = 0;  ///< from 0, in the order of arrival
    QString id{};
    QString model{};
    QJsonObject input{};  ///< the model's own fields; ComfyUI's graph
};

/// One provider, played on a port that the system picks. Unless told otherwise it takes only key(), finishes each job
/// by its first poll, and returns a small PNG. Every member may be called from any thread.
///
///     FakeProvider fal;
///     fal.enterEnvironment();
///     fal.serve(bytesOf(clip));
///     fal.spoil(FakeProvider::Step::Submit, FakeProvider::Mishap::Drop);
///     ...
///     CHECK(fal.submitCount() == 1);
class FakeProvider {
public:
    /// What a request is for. Only fal has a Result apart from its Poll.
    enum class Step : std::uint8_t { Upload, Submit, Poll, Result, Download, Cancel, Check, Schema, Other };
    /// What befalls a request. A submit that is dropped, cut off, garbled or answered with a 5xx has been taken.
    enum class Mishap : std::uint8_t {
        Drop,         ///< read whole, then closed with no answer. Qt itself repeats a GET a few times
        CutOff,       ///< closed half way through the answer
        Garbled,      ///< a 200 that is a web page
        BadGateway,   ///< a 502 in HTML
        Unavailable,  ///< a 503 with Retry-After
        Busy,         ///< a 429 with Retry-After
        BadKey,       ///< echoing the key
        NoCredit,     ///< at fal, the 403 "User is locked"
        BadInput,
        Expired,  ///< a 404
    };
    /// How far jobs get.
    enum class Phase : std::uint8_t { Queued, Running, UnknownWord, Done };
    /// How a job ends.
    enum class Outcome : std::uint8_t {
        Success,
        BadInput,  ///< at fal, COMPLETED and then a 422
        Refused,
        Blacked,  ///< at fal, a success flagged by the filter; elsewhere as Refused
        Empty,    ///< a success without output
        Failed,
        Cancelled,
    };
    using Maker = std::function<QList<FakeFile>(const FakeSubmit&)>;

    /// `provider` is a Service's id.
    explicit FakeProvider(const QString& provider = "fal");
    ~FakeProvider();
    Q_DISABLE_COPY_MOVE(FakeProvider)

    [[nodiscard]] QString address() const;
    /// Empty for a server of the artist's own.
    [[nodiscard]] QString key() const;
    [[nodiscard]] Account account() const { return {key(), address()}; }
    /// The variables that point the product here.
    [[nodiscard]] QMap<QString, QString> environment() const;
    /// Sets them, for this process and its children, until the fake is destroyed.
    void enterEnvironment();
    /// Takes any key that is sent in the provider's way.
    void acceptAnyKey();

    /// The result of each job taken from now on. For chat, the bytes are the model's message.
    void serve(const QByteArray& bytes);
    /// Called once for each job, on the server's thread, one call at a time.
    void serveWith(Maker maker);
    /// The OpenAPI document of a fal or Replicate model.
    void serveSchema(const QString& model, const QJsonObject& document);
    /// The next `jobs` that are taken end so.
    void endWith(Outcome outcome, int jobs = always);
    /// Jobs that have not ended, and later ones, go no further than this. Phase::Done lets them all finish.
    void keepJobs(Phase phase);
    /// Lets one of them finish.
    void finishJob(int index);
    /// Jobs taken from now on run this long.
    void setRunTime(std::chrono::milliseconds time);
    /// A cancel then finds that the job has just finished.
    void loseCancelRaces();
    /// As a restart or an expiry does.
    void forgetJobs();

    /// The next `times` requests of a step meet with this. With 0, what was planned for the step is called off.
    void spoil(Step step, Mishap mishap, int times = 1);
    /// The same with any answer at all. No job is taken.
    void answer(Step step, const WireReply& reply, int times = 1);
    /// In the Retry-After of a mishap; 1 at first.
    void setRetryAfter(int seconds);
    /// Requests of a step stay open until release(). A held submit has been taken; a held download is half sent.
    void hold(Step step);
    void release(Step step);
    /// The status, result and cancel URLs (for Poll), or the files' (Upload, Download), begin with this instead.
    void pointElsewhere(Step step, const QString& address);

    /// Every request, in order. GET /_calls gives them as JSON.
    [[nodiscard]] QList<WireCall> calls() const;
    [[nodiscard]] QList<WireCall> calls(Step step) const;
    [[nodiscard]] int count(Step step) const { return int(calls(step).size()); }
    /// The jobs taken. A submit that was turned away, as by a 429, is only in count(Step::Submit).
    [[nodiscard]] QList<FakeSubmit> submits() const;
    [[nodiscard]] int submitCount() const { return int(submits().size()); }
    /// The content of what stands for a file in a submit's input: a URL, a name or a data URI.
    [[nodiscard]] QByteArray uploaded(const QJsonValue& file) const;
    /// Runs this thread's events until that many requests of the step have come. False after half a minute.
    [[nodiscard]] bool waitFor(Step step, int requests = 1) const;

    static constexpr int always = 1'000'000;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

}  // namespace cw::test
