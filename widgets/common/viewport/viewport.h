#pragma once

#include "core/rig/skin.h"
#include "widgets/common/viewport/mesh_look.h"
#include "widgets/common/viewport/vantage.h"

#include <QWidget>

#include <memory>

namespace cw {

class ViewTool;

enum class Viewpoint : std::uint8_t { Front, Side, Top };

/// A 3D view of one character. Frames are drawn by OpenGL on another thread, which starts when the view is first
/// shown, so no call here waits for one. Every setter is cheap, and may be handed what it already has.
class Viewport : public QWidget {
    Q_OBJECT
public:
    explicit Viewport(QWidget* parent = nullptr);
    ~Viewport() override;

    /// In the bind pose. The view keeps it framed until the artist pans, zooms or uses a tool.
    void setMesh(const Mesh& mesh);
    void setSkeleton(const Skeleton& skeleton);
    /// Only the part of the picture round the vertices that differ is drawn again, so call it after each dab.
    /// One that does not fit the mesh counts as none.
    void setSkin(const Skin& skin);
    /// One that is empty, or does not fit the skeleton, shows the rest pose.
    void setPose(const SkeletonPose& pose);
    /// Stands out in the skeleton, and is the one that MeshLook::Weights shows. -1 for none.
    void setBone(int bone);

    void setLook(MeshLook look);
    [[nodiscard]] MeshLook look() const;
    void setGridShown(bool isShown);
    [[nodiscard]] bool isGridShown() const;
    void setSkeletonShown(bool isShown);
    [[nodiscard]] bool isSkeletonShown() const;

    /// With none, a drag orbits.
    void setTool(ViewTool* tool);
    [[nodiscard]] bool isToolDown() const;
    /// Takes back the tool's drag, if one is under way, as Esc does.
    void abandon();

    [[nodiscard]] Vantage vantage() const;
    /// Its size is not used.
    void setVantage(const Vantage& vantage);
    /// Without perspective, until the next orbit.
    void lookFrom(Viewpoint viewpoint);
    /// The same for any degrees of yaw and pitch.
    void lookAlong(QPointF turn);
    /// None after an orbit.
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const;
    void setPerspective(bool isPerspective);
    /// By degrees of yaw and pitch.
    void orbit(QPointF degrees);
    /// Keeps what is at `place`, or else in the middle, where it is.
    void zoomBy(float factor, std::optional<QPointF> place = {});
    void frameAll();
    /// What framing keeps in view in place of the pose, so that the view holds still while a clip plays.
    void setReach(const std::optional<Bounds>& reach);

    /// Why nothing can be drawn, as the view itself then says. Empty while all is well or not yet known.
    [[nodiscard]] QString fault() const;
    /// All that was set is on show with smooth edges and the tool is ready, or else there is a fault.
    [[nodiscard]] bool isSettled() const;

signals:
    /// The look, or whether the grid or the skeleton shows.
    void lookChanged();
    void vantageChanged();
    void toolDownChanged();
    /// fault() now tells why.
    void failed();
    /// A frame that holds all that has been set was painted.
    void caughtUp();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

}  // namespace cw
