#include "core/pixel/style.h"

#include <QObject>

namespace cw {

QPoint StyleOptions::towardsLight() const {
    return {int(light.endsWith("right")) - int(light.endsWith("left")), -int(light.startsWith("top"))};
}

const Fields<StyleOptions>& StyleOptions::fields() {
    static const Fields<StyleOptions> fields{
        {&StyleOptions::isPixelArt,
         {"pixel", "", QT_TRANSLATE_NOOP("Options", "Make true pixel art: one grid, one palette and hard edges"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Pixel art")}},
        {&StyleOptions::colours,
         {"colors", "N", QT_TRANSLATE_NOOP("Options", "The most colours in the palette; by default what the art needs"),
          2, largestPalette, QT_TRANSLATE_NOOP("Options", "Colours")}},
        {&StyleOptions::reservesBlackAndWhite,
         {"black-white", "", QT_TRANSLATE_NOOP("Options", "Keep two places in the palette for pure black and white"), 0,
          0, QT_TRANSLATE_NOOP("Options", "Reserve black and white")}},
        {&StyleOptions::outline,
         {"outline",
          "RULE",
          QT_TRANSLATE_NOOP("Options", "The rim of pixel art: as drawn, one dark pixel, or lighter towards the light"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Outline"),
          {{"none", QT_TRANSLATE_NOOP("Options", "None added")},
           {"dark", QT_TRANSLATE_NOOP("Options", "One dark pixel")},
           {"selective", QT_TRANSLATE_NOOP("Options", "Selective")}}}},
        {&StyleOptions::light,
         {"light",
          "SIDE",
          QT_TRANSLATE_NOOP("Options", "Where the light comes from"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Light"),
          {{"left", QT_TRANSLATE_NOOP("Options", "From the left")},
           {"top-left", QT_TRANSLATE_NOOP("Options", "From the top left")},
           {"top", QT_TRANSLATE_NOOP("Options", "From above")},
           {"top-right", QT_TRANSLATE_NOOP("Options", "From the top right")},
           {"right", QT_TRANSLATE_NOOP("Options", "From the right")}}}},
        {&StyleOptions::colourLock,
         {"color-lock", "PERCENT",
          QT_TRANSLATE_NOOP("Options", "How far painted frames are brought back to the source still's colours"), 0, 100,
          QT_TRANSLATE_NOOP("Options", "Colour lock")}},
        {&StyleOptions::lineWeight,
         {"line-weight", "PX", QT_TRANSLATE_NOOP("Options", "Thicken the dark lines of painted frames, or thin them"),
          -2, 4, QT_TRANSLATE_NOOP("Options", "Line weight")}},
        {&StyleOptions::grain,
         {"grain", "PERCENT", QT_TRANSLATE_NOOP("Options", "Lay a still paper grain over painted frames"), 0, 100,
          QT_TRANSLATE_NOOP("Options", "Grain")}},
    };
    return fields;
}

}  // namespace cw
