#pragma once

#include <QByteArray>
#include <QJsonObject>

namespace cw::ops {

/// One PNG by which to judge a job that has ended, given as its JSON: its sheet or picture, frames of its clip, or its
/// model in several poses. Empty if it has nothing to see.
[[nodiscard]] QByteArray previewOf(const QJsonObject& job);

}  // namespace cw::ops
