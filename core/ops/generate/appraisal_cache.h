#pragma once

#include "core/ops/generate/appraisal.h"

/// Appraisals in a project's cache folder, which may fail or vanish at any time.
namespace cw {

/// A hash of all that decides the appraisal. A project's assets are known by their content, wherever it has moved to.
[[nodiscard]] QString appraisalKey(const Contender& contender);

/// Empty if none is kept, or the file is damaged.
[[nodiscard]] std::optional<Appraisal> readAppraisal(const QString& cacheFolder, const QString& key);
/// One with a problem is not kept, since its file may come back.
void keepAppraisal(const QString& cacheFolder, const QString& key, const Appraisal& appraisal);

}  // namespace cw
