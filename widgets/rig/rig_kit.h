#pragma once

#include "core/rig/rig_recipe.h"

#include <QObject>

namespace cw {

enum class RigStep : std::uint8_t { Mesh, Skeleton, Weights, Animate, Bake };

/// What the artist has in hand. None of it belongs to the project, or can be undone.
struct RigChoices {
    RigStep step = RigStep::Skeleton;
    bool canSee = true;  ///< false if the 3D view cannot draw
    int angle = 90;      ///< degrees by which the mesh is turned
    bool mirrorsMarkers = true, snaps = true;
    QString marker{};           ///< the chosen one's name
    int chain = -1;             ///< a place in Anatomy::chains
    bool isPickingTip = false;  ///< of that chain
    WeightStroke::Tool tool = WeightStroke::Tool::Add;
    bool mirrorsPaint = true;
    float size = 16;    ///< of the brush: 1 to mostSize
    int strength = 40;  ///< per cent
    QString bone{};
    QString pose{};  ///< a TestPose's word; empty for the rest pose

    static constexpr float mostSize = 100;

    bool operator==(const RigChoices&) const = default;
};

/// The choices that the view, the panels and the commands share.
class RigKit : public QObject {
    Q_OBJECT
public:
    [[nodiscard]] const RigChoices* operator->() const { return &m_choices; }

    template <class Value> [[nodiscard]] Value get(Value RigChoices::* member) const { return m_choices.*member; }
    template <class Value> void set(Value RigChoices::* member, const std::type_identity_t<Value>& value) {
        if (std::exchange(m_choices.*member, value) != value) emit changed();
    }

signals:
    void changed();

private:
    RigChoices m_choices;
};

}  // namespace cw
