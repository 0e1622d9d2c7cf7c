#pragma once

#include "core/pixel/grid/grid.h"
#include "core/render/puppet/cloth/painter.h"

#include <mutex>

namespace cw::puppet {

/// A cut-out with what does not depend on any marker. Any thread may ask.
class Sitter {
public:
    Sitter(const QImage& cutout, bool seeksGrid, const Job& job);

    /// The picture's px: on the ground, under the middle of what stands on it.
    [[nodiscard]] QPointF pivot() const { return m_pivot; }
    [[nodiscard]] double span() const { return m_span; }
    /// Less than 1 if it is see-through all over. Its canvases are solid all the same.
    [[nodiscard]] double opacity() const { return m_opacity; }
    [[nodiscard]] int nativeHeight() const { return m_nativeHeight; }
    /// Of pixel art, the level in heights of a low row that would hardly be missed.
    [[nodiscard]] float waist() const { return m_waist; }
    [[nodiscard]] bool keepsGridAt(double height) const;

    /// For a figure `height` px tall; 0 gives the cells of pixel art. It keeps the last few.
    [[nodiscard]] std::shared_ptr<const Canvas> canvas(double height) const;
    /// A PuppetPart for each of the canvas's pixels.
    [[nodiscard]] cv::Mat1b partsOn(const Canvas& canvas, const PartMap& map) const;

private:
    void takeGrid(const Grid& grid, const Job& job);

    QImage m_cutout;
    QPointF m_pivot;
    double m_span = 1, m_opacity = 1;
    Grid m_grid;
    QImage m_native;
    QPoint m_nativePivot;
    int m_nativeHeight = 0;
    float m_waist = 0;

    mutable std::mutex m_mutex;
    mutable std::vector<std::pair<double, std::shared_ptr<const Canvas>>> m_canvases;
};

/// A sitter cut up by one recipe, at whatever sizes are asked for. Any thread may ask.
class Wardrobe {
public:
    enum class Cut : std::uint8_t {
        Whole,    ///< in one piece
        AsDrawn,  ///< in parts that add up to the picture
        ToMove,   ///< the same, with stand-ins for hidden limbs
    };

    Wardrobe(std::shared_ptr<const Sitter> sitter, const PuppetRecipe& recipe, PartMap map);

    [[nodiscard]] const Build& build() const { return m_build; }
    /// `cue` is in the picture's px.
    [[nodiscard]] Patch frame(Cut cut, Cue cue, double height, const Job& job) const;

private:
    struct Costume {
        Cut cut;
        std::shared_ptr<const Canvas> canvas;
        Harness harness;
        std::vector<Flap> flaps{};
    };

    [[nodiscard]] std::shared_ptr<const Costume> costume(Cut cut, std::shared_ptr<const Canvas> canvas) const;

    std::shared_ptr<const Sitter> m_sitter;
    PartMap m_map;
    Build m_build;

    mutable std::mutex m_mutex;
    mutable std::vector<std::shared_ptr<const Costume>> m_costumes;
};

}  // namespace cw::puppet
