#pragma once

#include "core/ops/commands/command.h"

namespace cw {
struct Animation;
struct SpritifyOptions;
struct SpritifyResult;
}  // namespace cw

/// The commands that write sheets.
namespace cw::ops {

/// All but those for cutting out.
[[nodiscard]] SpritifyOptions sheetOptionsOf(const Request& request);
[[nodiscard]] QJsonObject recordOf(const Animation& animation);
/// The first few, and how many more.
[[nodiscard]] QString listed(const QStringList& names);
/// What was written, and the height and palette.
void addSheet(Report& report, const SpritifyResult& result, const QString& folder);

[[nodiscard]] std::vector<Parameter> sheetFields();
[[nodiscard]] Report runSpritify(const Request& request, const Job& job);
[[nodiscard]] Report runSlice(const Request& request, const Job& job);

[[nodiscard]] std::vector<Parameter> exportFields();
[[nodiscard]] Report runExport(const Request& request, const Job& job);

}  // namespace cw::ops
