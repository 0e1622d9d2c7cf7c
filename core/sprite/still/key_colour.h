#pragma once

#include <QImage>
#include <QList>

namespace cw {

/// A backdrop that video models hold flat and that the matte keys well.
struct KeyColour {
    QRgb rgb = 0;
    const char* name = "";   ///< in English, for prompts
    const char* label = "";  ///< marked with QT_TRANSLATE_NOOP("Options", ...)
};

/// Best first.
[[nodiscard]] const QList<KeyColour>& keyColours();
/// For light, whose brightness becomes its alpha.
[[nodiscard]] KeyColour blackKey();
/// In English, for any colour.
[[nodiscard]] QString keyNameOf(QRgb key);

/// The colours of a cut-out, down to those of an eye or a gem.
class Colouring {
public:
    Colouring() = default;
    explicit Colouring(const QImage& cutout);

    /// The first key that is well clear of them all, or else the one that is clearest.
    [[nodiscard]] QRgb bestKey() const;
    /// Whether some part is so like `key` that it may be cut away with it.
    [[nodiscard]] bool holds(QRgb key) const;
    /// In CIELAB units, from the nearest part to the nearest shade of `key`.
    [[nodiscard]] float distanceTo(QRgb key) const;

private:
    QList<QRgb> m_colours;
    QList<int> m_counts;
    int m_leastPart = 1;  // px
};

}  // namespace cw
