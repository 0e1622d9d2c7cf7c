#pragma once

#include "widgets/storyboard/plan/board_layout.h"
#include "widgets/storyboard/plan/shot_thumbnails.h"

#include <QAbstractScrollArea>

namespace cw {

class ShotCommands;
class StoryCourier;

/// The shots as tiles under their scenes, to select and to drag into order. It draws only those in view.
class ShotBoard : public QAbstractScrollArea {
    Q_OBJECT
public:
    static constexpr int leastTileWidth = 130, mostTileWidth = 440;

    ShotBoard(ShotCommands& commands, StoryCourier& courier, QWidget* parent);

    [[nodiscard]] int tileWidth() const { return m_tileWidth; }
    void setTileWidth(int width);
    /// In the viewport.
    [[nodiscard]] QRect tileOf(int index) const;
    /// What a tile says of its shot's orders, or of its having left the script. Often nothing.
    [[nodiscard]] QString stateOf(const StoryShot& shot) const;
    [[nodiscard]] bool isDrawing() const { return m_pictures.isBusy(); }

signals:
    void tileWidthChanged(int width);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Hand : quint8 { Idle, Pressed, Dragging };

    void arrange();
    void followSelection();
    void followOrders();
    void reveal(int index);
    void choose(int index, Qt::KeyboardModifiers modifiers);
    void endDrag();
    void scrollAtEdge();
    [[nodiscard]] QPoint onBoard(QPoint inViewport) const;

    // In board_drawing.cpp.
    [[nodiscard]] int captionHeight() const;
    void drawHeading(QPainter& painter, const TileLayout::Run& run) const;
    void drawTile(QPainter& painter, int index);
    void drawPicture(QPainter& painter, const StoryShot& shot, const QRect& place);
    void drawDrag(QPainter& painter);

    ShotCommands& m_commands;
    StoryCourier& m_courier;
    Director& m_director;
    ShotThumbnails m_pictures;
    TileLayout m_layout;
    QSet<QString> m_selected;
    QHash<QString, std::pair<QString, bool>> m_orders;  // by shot: their state, and whether that is a problem
    QString m_anchor;                                   // the shot from which Shift selects
    int m_tileWidth = leastTileWidth;
    Hand m_hand = Hand::Idle;
    QPoint m_pressed, m_pointer;  // in the viewport
    bool m_isOverSpare = false;
    QTimer m_edge;
};

}  // namespace cw
