#pragma once

#include "core/rig/skin.h"
#include "widgets/common/viewport/mesh_look.h"
#include "widgets/common/viewport/vantage.h"

#include <QImage>

#include <algorithm>

/// The viewport's inner parts.
namespace cw::viewing {

/// All that decides a frame's pixels. It is cheap to copy, since its lists are shared.
struct Scene {
    Mesh mesh{};
    Bounds bounds{};            ///< of the mesh, at rest
    Skin skin{};                ///< empty, or one for each position
    QList<QMatrix4x4> moves{};  ///< empty at rest
    int bone = -1;
    MeshLook look = MeshLook::Textured;
    bool showsGrid = true;
    bool isDark = true;
    Vantage vantage{};
    QSize pixels{};

    /// How far from the vantage's target the mesh may reach in any pose, in m.
    [[nodiscard]] float reach() const {
        constexpr float roaming = 4;  // a pose may carry the mesh this many times its own size away
        return (bounds.middle() - vantage.target).length() + roaming * bounds.size().length() + vantage.span;
    }

    /// Slow in proportion to the skin, since it checks that every bone has a move.
    [[nodiscard]] bool isPosed() const {
        return !moves.isEmpty() && !skin.isEmpty() && std::ranges::all_of(skin, [this](const Influence& influence) {
            return std::ranges::max(influence.bones) < moves.size();
        });
    }

    /// To clip space, with y down, so that OpenGL's rows come in a picture's order.
    [[nodiscard]] QMatrix4x4 toClip() const {
        QMatrix4x4 flip;
        flip.scale(1, -1, 1);
        return flip * vantage.toClip(reach()) * vantage.toEye();
    }
};

struct Patch {
    QPoint corner{};
    QImage picture{};
};

/// What turns the last frame into the next.
struct Frame {
    int ticket = 0;  ///< of the request that it answers
    Vantage vantage{};
    QList<QMatrix4x4> moves{};
    QSize pixels{};
    QList<Patch> patches{};  ///< in order; the first fills the frame if its size is new
    bool isSmooth = false;   ///< no rough edges are left anywhere
};

struct Backdrop {
    QColor middle, rim, lines;
};

[[nodiscard]] inline Backdrop backdropOf(bool isDark) {
    // Lighter in the middle than the theme's well, so that dark clothes and the shadow show.
    if (isDark) return {QColor(0x34373e), QColor(0x1c1d22), QColor(0xc8ccd6)};
    // Darker than the theme's panels, so that white fur shows.
    return {QColor(0xd8dbe1), QColor(0xbfc3cc), QColor(0x30343e)};
}

}  // namespace cw::viewing
