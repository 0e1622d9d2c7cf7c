#pragma once

#include <QString>

namespace cw {

/// Orders names as a person would: "walk2" before "Walk10". The order is the same in every locale.
[[nodiscard]] bool naturallyBefore(const QString& left, const QString& right);

}  // namespace cw
