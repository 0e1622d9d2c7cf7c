#pragma once

#include "core/generate/request.h"

namespace cw {

/// The request's workflow, with its input set in the nodes that `extra` names. A list is dealt out, one item to each
/// node. Throws Error, with no subject, if the workflow cannot take it.
[[nodiscard]] QJsonObject filledWorkflow(const Request& request);

/// ComfyUI's `node_errors`, for the artist. Empty if there are none.
[[nodiscard]] QString nodeErrorsText(const QJsonObject& nodeErrors);

}  // namespace cw
