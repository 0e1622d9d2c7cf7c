#pragma once

#include "core/project/project.h"

/// The sample project: the fox on every road. Its clip is imported first, as any other, so that it opens at once.
namespace cw {

class Job;
class Store;

/// Files of resources/sample.
inline constexpr auto sampleClipName = "fox-walk.mp4", sampleMeshName = "fox.ply", samplePictureName = "fox.png";

/// `project` with the rest of the sample, whose files lie in `folder`. Throws Error.
[[nodiscard]] Project withRestOfSample(Project project, Store& store, const QString& folder, const Job& job);

/// For a project that has gone on from `before` meanwhile: adds what withRestOfSample() added in making `after` of it.
[[nodiscard]] Project withSampleAdditions(Project project, const Project& before, const Project& after);

}  // namespace cw
