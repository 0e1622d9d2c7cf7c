#pragma once

#include "core/generate/providers/provider.h"

namespace cw {

/// What the artist reads for a kind of setback. `detail` is the provider's own word on it, or empty.
[[nodiscard]] Setback worded(Setback::Kind kind, const Service& service, const QString& detail);

/// A provider's text as one short line that holds no recognisable piece of `key`.
[[nodiscard]] QString quotable(const QString& text, const QString& key);

}  // namespace cw
