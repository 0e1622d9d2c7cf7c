#pragma once

#include "core/ops/remote/tools.h"

namespace cw::cli {

/// The OpenAPI 3.1 description of a server with these tools.
[[nodiscard]] QJsonObject openApiOf(const QList<const ops::Tool*>& tools, const QString& address);

}  // namespace cw::cli
