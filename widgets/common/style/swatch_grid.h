#pragma once

#include "core/pixel/palette/palette.h"

#include <QListWidget>

namespace cw {

/// A palette's colours in rows, to choose among by mouse or keyboard. It is as tall as they need.
class SwatchGrid : public QListWidget {
    Q_OBJECT
public:
    explicit SwatchGrid(const QString& name);

    /// A swapped colour shows what it becomes, with its own in a corner. The chosen places stay chosen, or if the
    /// colours have only changed places, the chosen colours.
    void showColours(const Palette& shown, const QMap<QRgb, QRgb>& swaps = {});

    /// In the palette's order.
    [[nodiscard]] Colours chosen() const;
    /// The one of those that was chosen last.
    [[nodiscard]] std::optional<QRgb> lead() const;
    void choose(const Colours& wanted, QRgb lead);

    /// While it has the keyboard, the key triggers the action, whatever it means to the window.
    void bindKey(Qt::Key key, QAction* action);

signals:
    void choiceChanged();
    /// A plain click or arrow key has chosen just one.
    void chosenAlone();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitRows();

    Colours m_colours;
    QMap<int, QAction*> m_keys;
};

/// As "#rrggbb".
[[nodiscard]] QString hexOf(QRgb colour);

}  // namespace cw
