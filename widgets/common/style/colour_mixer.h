#pragma once

#include <QWidget>

#include <array>
#include <functional>

class QLineEdit;
class QSlider;

namespace cw {

/// One colour by hue, saturation and brightness, or by its hex code. Unlike a dialog, it covers no picture.
class ColourMixer : public QWidget {
    Q_OBJECT
public:
    explicit ColourMixer(std::function<int()> newGesture);

    void showColour(QRgb colour);
    /// Scrolls the panel that it is in as far as it takes to show it.
    void reveal();
    /// Gives the keyboard to the hex code.
    void beginTyping();

signals:
    /// `gesture` is the same for all the colours that one drag passes through, and otherwise -1.
    void mixed(QRgb colour, int gesture);
    /// A code was entered.
    void entered();

private:
    [[nodiscard]] QRgb mixture(int slider = -1, int value = 0) const;
    void enterCode();

    std::function<int()> m_newGesture;
    std::array<QSlider*, 3> m_sliders{};
    QLineEdit* m_code;
    QWidget* m_sample;
    QRgb m_colour = 0;
    int m_drag = -1;
};

}  // namespace cw
