#pragma once

#include "app/cli/command.h"

namespace cw {
struct Animation;
struct SpritifyOptions;
struct SpritifyResult;
}  // namespace cw

/// The commands that write sheets.
namespace cw::cli {

/// All but those for cutting out.
[[nodiscard]] SpritifyOptions sheetOptionsOf(const Request& request);
[[nodiscard]] QJsonObject recordOf(const Animation& animation);
/// The first few, and how many more.
[[nodiscard]] QString listed(const QStringList& names);
/// What was written, and the height and palette.
void addSheet(Report& report, const SpritifyResult& result, const QString& folder);

[[nodiscard]] std::vector<FieldInfo> sheetFields();
[[nodiscard]] Report runSpritify(const Request& request, const Job& job);
[[nodiscard]] Report runSlice(const Request& request, const Job& job);

[[nodiscard]] std::vector<FieldInfo> exportFields();
[[nodiscard]] Report runExport(const Request& request, const Job& job);

}  // namespace cw::cli
