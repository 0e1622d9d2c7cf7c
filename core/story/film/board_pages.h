#pragma once

#include "core/story/film/film.h"

namespace cw {

/// Writes the board as a PDF, with each shot's picture, time and plan. Throws Error about `name`.
void writeBoardPages(const Film& film, const QString& path, const QString& name, const Job& job);

}  // namespace cw
