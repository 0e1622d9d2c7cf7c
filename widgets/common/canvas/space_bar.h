#pragma once

#include <QAction>
#include <QPointer>

namespace cw {

/// Painters hold Space to pan and editors tap it to play. While `widget` shows in the active window, this holds back
/// whichever action has that key until the key comes up, and drops it if there was a drag. Text fields and focused
/// buttons keep the key.
class SpaceBar : public QObject {
    Q_OBJECT
public:
    explicit SpaceBar(QWidget& widget);

    [[nodiscard]] bool isHeld() const { return m_isHeld; }
    /// The hold has been used, and is no tap.
    void noteDrag() { m_waiting.clear(); }

signals:
    void heldChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool isInUse() const;
    void setHeld(bool held);

    QWidget& m_widget;
    bool m_isHeld = false;
    QPointer<QAction> m_waiting;
};

}  // namespace cw
