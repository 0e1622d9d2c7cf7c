#pragma once

#include "core/generate/providers/http.h"
#include "core/generate/providers/provider.h"

namespace cw {

/// What a call is for, which decides what its failure means.
enum class Errand : std::uint8_t {
    Free,  ///< an upload, a check or a schema
    Submit,
    Poll,    ///< about a job that exists
    Result,  ///< a call whose error is the job's own
    Download,
};

/// The explanation in an error's body, wherever that provider keeps it. It may hold the key.
[[nodiscard]] QString complaintIn(const QJsonValue& body);
/// For a job that ran: Refused, NoCredit or Empty if the words say so, and otherwise Failed.
[[nodiscard]] Setback::Kind kindOfFailure(const QString& words);
/// For a job that has ended for good, and so has no credit to wait for. The words stay.
[[nodiscard]] Setback asVerdict(Setback setback);
/// Of an answer that is not a whole success.
[[nodiscard]] Setback::Kind kindOf(const HttpAnswer& answer, Errand errand);
/// Zero if the answer names no wait.
[[nodiscard]] std::chrono::milliseconds retryAfterOf(const HttpAnswer& answer);

}  // namespace cw
