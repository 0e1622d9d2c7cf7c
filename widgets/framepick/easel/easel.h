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
    /// The preview follows the canvas's underlay. `cutByModel` is offered wherever a busy scene asks for strokes.
    Easel(Editor& editor, SpriteView& preview, QAction* cutByModel);
    ~Easel() override;

    [[nodiscard]] Canvas& canvas() const;
    /// For menus; null is a separator.
    [[nodiscard]] QList<QAction*> viewActions() const;
    [[nodiscard]] QList<QAction*> toolActions() const;
    /// The only view in which the style shows.
    void showFinalPixels();
    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

private:
    struct Parts;

    void arrange();
    void addAdvice(QAction* cutByModel);
    void frameSubject();

    std::unique_ptr<Parts> m_parts;
};

}  // namespace cw
