#pragma once

#include "widgets/common/viewport/vantage.h"

#include <QColor>
#include <QCursor>
#include <QObject>

#include <functional>

class QAction;
class QPainter;

namespace cw {

/// A place on the mesh.
struct SurfaceSpot {
    QVector3D shown{};    ///< in the pose that is on view
    QVector3D normal{};   ///< the same; it faces the viewer
    QVector3D resting{};  ///< the same place of the surface, at rest
    int bone = -1;        ///< the one that moves it most, if there is a skin
};

/// The pointer over a 3D view.
struct ViewPointer {
    QPointF at{};  ///< logical px
    Qt::KeyboardModifiers modifiers{};
    bool isSecondary = false;  ///< the right button
    int bone = -1;             ///< of the drawn skeleton, if one is under the pointer
};

/// What the left and right buttons do in a 3D view. A tool tells of intent by signals and keeps no project state.
/// A press that it takes is followed by drags, and then a release or an abandon.
class ViewTool : public QObject {
    Q_OBJECT
public:
    using SurfaceFinder = std::function<std::optional<SurfaceSpot>(QPointF place)>;

    /// `host` is the widget that it is drawn on, which owns it and gets its keys.
    explicit ViewTool(QWidget& host);

    /// Its keys work only while it is in use.
    void setInUse(bool isInUse);
    void setVantage(const Vantage& vantage) { m_vantage = vantage; }
    /// How a tool that needsSurface() finds it.
    void setSurfaceFinder(SurfaceFinder finder) { m_finder = std::move(finder); }

    [[nodiscard]] virtual bool needsSurface() const { return false; }
    /// There is no pointer while it is off the view or moves the view.
    virtual void hover(const std::optional<ViewPointer>& pointer) = 0;
    /// False leaves the drag to the view.
    virtual bool press(const ViewPointer& pointer) = 0;
    virtual void drag(const ViewPointer&) {}
    virtual void release() {}
    virtual void abandon() {}
    /// Over the scene, in logical px.
    virtual void paint(QPainter& painter) const = 0;
    [[nodiscard]] virtual QCursor cursor() const { return Qt::ArrowCursor; }
    /// A bone that the view should light up and name, or -1.
    [[nodiscard]] virtual int litBone() const { return -1; }

protected:
    [[nodiscard]] QWidget& host() const { return m_host; }
    [[nodiscard]] const Vantage& vantage() const { return m_vantage; }
    [[nodiscard]] std::optional<SurfaceSpot> surfaceAt(QPointF place) const;
    /// The drawn bone there, or else the one that moves the surface there most, or -1.
    [[nodiscard]] int boneAt(const ViewPointer& pointer) const;
    /// Gives the host an action that is enabled while the tool is in use.
    QAction* keep(QAction* action);

private:
    QWidget& m_host;
    Vantage m_vantage;
    SurfaceFinder m_finder;
    QList<QAction*> m_actions;
    bool m_isInUse = false;
};

}  // namespace cw

/// What is drawn over a 3D view, in logical px. It shows on any colour, in either theme.
namespace cw::viewing {

constexpr QRgb inkShade = 0xb8101114;  // round lines and dots

/// A line with a dark edge.
void drawInked(QPainter& painter, const QPolygonF& line, const QColor& colour, double width = 1.5,
               Qt::PenStyle style = Qt::SolidLine);

/// A few words on a plate, `gap` px to the right of `place`, or to its left if `gap` is negative or there is no room.
void drawTag(QPainter& painter, QSizeF view, QPointF place, double gap, const QString& text);

}  // namespace cw::viewing
