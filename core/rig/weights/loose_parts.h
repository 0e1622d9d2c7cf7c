#pragma once

#include "core/rig/weights/equilibrium.h"

namespace cw::weights {

/// What the separate pieces of a mesh are to one skeleton. Body parts and garments bend, and are bridged where they lie
/// on each other. Props and trinkets keep their shape and ride on what they are fixed to.
class LooseParts {
public:
    /// What depends on the mesh alone.
    struct Layout {
        struct Touch {
            int from, to;  ///< nodes of the coarsest net, of different pieces
            float gap;
        };
        std::vector<Bounds> bounds;  ///< for each piece
        std::vector<Touch> touches;
    };
    [[nodiscard]] static Layout layoutOf(const Pyramid& body, Crew& crew, const Job& job);

    LooseParts(const Pyramid& body, const Layout& layout, const std::vector<Exposure>& exposures,
               const std::vector<Rod>& rods);

    /// Links on the coarsest net between layers and pieces that must move together.
    [[nodiscard]] std::vector<Bridge> bridges() const;
    /// For each piece, the one influence of all its sites, or an empty one if it bends.
    [[nodiscard]] std::vector<Influence> mounts(const std::vector<Glow>& glows) const;

private:
    enum class Role : std::uint8_t { Loose, Flesh, Shield };

    [[nodiscard]] int pieceOf(int node) const { return m_nodes[node].piece; }
    [[nodiscard]] bool bends(int node) const { return m_propOf[pieceOf(node)] < 0; }
    [[nodiscard]] std::vector<Role> findRoles() const;
    [[nodiscard]] std::vector<Influence> stiffened(const std::vector<Influence>& solved) const;

    const std::vector<Node>& m_nodes;
    const Layout& m_layout;
    const std::vector<Exposure>& m_exposures;
    const std::vector<Rod>& m_rods;
    std::vector<Role> m_roles;  ///< for each piece
    std::vector<int> m_propOf;  ///< for each piece, the first of those that move as one with it; -1 if it bends
};

}  // namespace cw::weights
