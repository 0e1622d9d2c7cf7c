#pragma once

#include "core/rig/skin.h"

#include <vector>

/// Edits to a mesh's list of vertices. In each, `skin` may be empty, and otherwise stays in step.
namespace cw {

/// Vertex N becomes a copy of what was vertex `sources[N]`. The triangles are the caller's to renumber.
void pickVertices(Mesh& mesh, Skin& skin, const std::vector<std::uint32_t>& sources);
/// The others keep their order.
void dropUnusedVertices(Mesh& mesh, Skin& skin);
/// Makes one of the vertices that are alike in everything.
void joinEqualVertices(Mesh& mesh, Skin& skin);
/// Gives each part a run of vertices of its own, in the order in which its triangles use them.
void sortVerticesByPart(Mesh& mesh, Skin& skin);

/// For each position, a number that it shares with exactly equal ones alone. The numbers count up from 0.
[[nodiscard]] std::vector<std::uint32_t> siteNumbersOf(const QList<QVector3D>& positions);

/// Works out the normals that are zero. They are smooth across seams, and vertices are split at sharp edges.
void fillNormals(Mesh& mesh, Skin& skin);

}  // namespace cw
