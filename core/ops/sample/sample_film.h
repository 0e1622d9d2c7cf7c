#pragma once

#include "core/project/project.h"

namespace cw {

class Job;
class Store;

/// `project` with the sample's cutscene as its storyboard, and the pixel fox that plays in it. Their files are built
/// into the program. Throws Error.
[[nodiscard]] Project withSampleFilm(Project project, Store& store, const Job& job);

}  // namespace cw
