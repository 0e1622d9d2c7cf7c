#pragma once

#include "widgets/common/viewport/tools/view_tool.h"

namespace cw {

/// A named point to take hold of: a marker, or a point of a chain.
struct MarkerPin {
    enum class Side : std::uint8_t { Middle, Left, Right };

    QString name{};   ///< what the signals call it
    QString label{};  ///< translated
    QVector3D place{};
    Side side = Side::Middle;
    bool isOptional = false;  ///< drawn hollow
    QString follows{};        ///< the name of a pin that a line joins it to

    bool operator==(const MarkerPin&) const = default;
};

[[nodiscard]] QColor sideColour(MarkerPin::Side side);

/// Drags pins in the plane of the view. A pin moves only when setPins() moves it, so its owner can snap and mirror.
/// It needs no OpenGL: with a front Vantage it edits points in a drawing.
class MarkerTool : public ViewTool {
    Q_OBJECT
public:
    explicit MarkerTool(QWidget& host);

    /// In the order that the keys step through them.
    void setPins(const QList<MarkerPin>& pins);
    [[nodiscard]] const QList<MarkerPin>& pins() const { return m_pins; }
    /// Empty for none. It emits nothing.
    void setChosen(const QString& name);
    [[nodiscard]] QString chosen() const { return m_chosen; }

    void hover(const std::optional<ViewPointer>& pointer) override;
    bool press(const ViewPointer& pointer) override;
    void drag(const ViewPointer& pointer) override;
    void release() override;
    void abandon() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QCursor cursor() const override;

signals:
    /// By a press or a key.
    void chosenChanged(const QString& name);
    /// A drag has left its starting place. A mere click begins nothing.
    void began(const QString& name);
    /// `place` is as deep as the pin was at the press; `sight` is the line of sight through it, for snapping.
    void moved(const QString& name, QVector3D place, QVector3D sight, Qt::KeyboardModifiers modifiers);
    void ended(const QString& name);
    /// Put the pin back.
    void cancelled(const QString& name);
    /// By an arrow key: a whole edit, which should not be snapped.
    void nudged(const QString& name, QVector3D place);

private:
    struct Grip {
        QString name;
        QVector3D from;
        QPointF pressedAt;
        bool hasBegun = false;
    };

    [[nodiscard]] const MarkerPin* find(const QString& name) const;
    [[nodiscard]] const MarkerPin* pinAt(QPointF place) const;
    void choose(const QString& name);
    void step(int by);
    void nudge(QPointF by);

    QList<MarkerPin> m_pins;
    QString m_chosen, m_hovered;
    std::optional<Grip> m_grip;
};

}  // namespace cw
