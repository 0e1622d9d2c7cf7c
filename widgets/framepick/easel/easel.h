#pragma once

#include <QWidget>

#include <memory>

class QSettings;

namespace cw {

class Canvas;
class Editor;
class SpriteView;

/// The picture area of Frame-pick: canvas, tool strip, tool options and view controls.
class Easel : public QWidget {
    Q_OBJECT
public:
    /// The preview follows the canvas's underlay.
    Easel(Editor& editor, SpriteView& preview);
    ~Easel() override;

    [[nodiscard]] Canvas& canvas() const;
    /// For menus; null is a separator.
    [[nodiscard]] QList<QAction*> viewActions() const;
    [[nodiscard]] QList<QAction*> toolActions() const;
    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

private:
    struct Parts;

    void arrange();
    void frameSubject();

    std::unique_ptr<Parts> m_parts;
};

}  // namespace cw
