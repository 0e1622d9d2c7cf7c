#pragma once

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/generate/providers/service.h"
#include "core/generate/request.h"

#include <chrono>
#include <memory>

namespace cw {

/// A provider's "no", or its silence, in the artist's words. It never holds a key.
struct Setback : Error {
    enum class Kind : std::uint8_t {
        NotSent,   ///< nothing left the machine, so even a submit may be repeated
        Busy,      ///< a 429: not taken, so even a submit may be repeated
        NoAnswer,  ///< dropped, timed out, cut off, unreadable or a 5xx. After a submit, the outcome is unknown
        BadKey,
        NoCredit,
        BadInput,
        Refused,    ///< by a content filter
        Empty,      ///< a success with nothing usable in it
        Gone,       ///< the job or its file has expired, or the server has forgotten it
        Failed,     ///< the model ran and failed
        Withdrawn,  ///< the cancel was in time
    };

    using Error::Error;
    Kind kind = Kind::Failed;
    bool mayBeBilled = false;
    std::chrono::milliseconds retryAfter{};  ///< if the provider said

    void raise() const override { throw *this; }
    [[nodiscard]] Setback* clone() const override { return new Setback(*this); }
};

/// A file of a result: its address, or else its content. No name comes with it, since none is to be trusted.
struct Output {
    QString url{};
    QByteArray bytes{};
};

/// How far a job has come.
struct Standing {
    enum class State : std::uint8_t { Queued, Running, Done };

    State state = State::Queued;
    QString remoteId{};       ///< from a submit or a search
    QJsonObject ticket{};     ///< with it, all that polling and cancelling need, even after a restart
    QList<Output> outputs{};  ///< when done: at least one, in the order of Request::outputs
    std::optional<qint64> seed{};
    std::optional<int> place{};  ///< in the provider's queue
};

/// One service's wire contract. Each call blocks, may come from any thread, sends each request that has a body at
/// most once, and throws Setback, or Cancelled when its job is cancelled. Trouble with a file on this machine is a
/// plain Error. Retrying is the caller's business.
class Provider {
public:
    virtual ~Provider() = default;

    /// What stands for the file in a request's input. It costs nothing, and may be repeated.
    [[nodiscard]] virtual QJsonValue upload(const QString& path, const Job& job) const = 0;
    /// The one call that costs money. The request's files have been replaced by what upload() gave. `orderId` is a
    /// UUID without braces. A provider with no queue is done when this returns.
    [[nodiscard]] virtual Standing submit(const Request& request, const QString& orderId, const Job& job) const = 0;
    [[nodiscard]] virtual Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const = 0;
    /// Only asks. Polling tells what came of it.
    virtual void cancel(const QJsonObject& ticket, const Job& job) const = 0;
    /// The job of a submit whose answer was lost, where the provider can tell for certain.
    [[nodiscard]] virtual std::optional<Standing> search(const QString& orderId, const Job& job) const = 0;
    /// Writes all of it to `path`, or throws.
    virtual void download(const Output& output, const QString& path, const Job& job) const = 0;
    /// A free call that shows the key to be good, or the server to be there.
    virtual void checkAccount(const Job& job) const = 0;
    /// The model's OpenAPI document. Only fal and Replicate publish any; the others throw.
    [[nodiscard]] virtual QJsonObject schemaOf(const QString& model, const Job& job) const = 0;
};

/// `id` is a Service's. Throws Error if there is none such.
[[nodiscard]] std::unique_ptr<Provider> makeProvider(const QString& id, const Account& account);

}  // namespace cw
