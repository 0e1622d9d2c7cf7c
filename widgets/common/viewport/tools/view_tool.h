#pragma once

#include "widgets/common/viewport/vantage.h"

#include <QCursor>
#include <QObject>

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
    bool isSecondary = false;              ///< the right button
    std::optional<SurfaceSpot> surface{};  ///< only for a tool that needsSurface()
    int bone = -1;                         ///< of the drawn skeleton, if one is under the pointer
};

/// What the left and right buttons do in a 3D view. A tool tells of intent by signals and keeps no project state.
/// A press that it takes is followed by drags, and then a release or an abandon.
class ViewTool : public QObject {
    Q_OBJECT
public:
    /// `host` is the widget that it is drawn on, which owns it and gets its keys.
    explicit ViewTool(QWidget& host);

    /// Its keys work only while it is in use.
    void setInUse(bool isInUse);
    void setVantage(const Vantage& vantage) { m_vantage = vantage; }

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

protected:
    [[nodiscard]] QWidget& host() const { return m_host; }
    [[nodiscard]] const Vantage& vantage() const { return m_vantage; }
    /// Gives the host an action that is enabled while the tool is in use.
    QAction* keep(QAction* action);

private:
    QWidget& m_host;
    Vantage m_vantage;
    QList<QAction*> m_actions;
    bool m_isInUse = false;
};

}  // namespace cw
