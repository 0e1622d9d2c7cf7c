#pragma once

#include "core/generate/catalogue/model.h"

/// A model as docs/catalogue.md has it written.
namespace cw {

/// `entry` laid over `base`: controls are merged field by field, and all else is replaced.
[[nodiscard]] QJsonObject laidOver(QJsonObject base, const QJsonObject& entry);

/// Of an entry that has been laid over all that it is like. Throws Error about `subject`.
[[nodiscard]] Model modelFromEntry(const QJsonObject& entry, const QString& subject);

/// One that builds on no other, with a line for each control.
[[nodiscard]] QByteArray entryTextOf(const Model& model);

}  // namespace cw
