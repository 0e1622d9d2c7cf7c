#include "core/sprite/matte/matte.h"

namespace cw {

const Fields<CutoutOptions>& CutoutOptions::fields() {
    static const Fields<CutoutOptions> fields{
        {&CutoutOptions::mode,
         {"subject",
          "KIND",
          QT_TRANSLATE_NOOP("Options", "auto (the default), figure, or effect, whose brightness becomes its alpha"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Subject"),
          {{"auto", QT_TRANSLATE_NOOP("Options", "Automatic")},
           {"figure", QT_TRANSLATE_NOOP("Options", "Figure")},
           {"effect", QT_TRANSLATE_NOOP("Options", "Effect")}}}},
        {&CutoutOptions::keepShadow,
         {"keep-shadow", "", QT_TRANSLATE_NOOP("Options", "Keep the ground shadow, as translucent black"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Keep the shadow")}},
        {&CutoutOptions::tolerance,
         {"tolerance", "N", QT_TRANSLATE_NOOP("Options", "Above 0 takes more as backdrop, and below 0 less"), -100, 100,
          QT_TRANSLATE_NOOP("Options", "Tolerance")}},
        {&CutoutOptions::edge,
         {"edge", "PX", QT_TRANSLATE_NOOP("Options", "Move the outline out, or in if below 0, in source pixels"), -8, 8,
          QT_TRANSLATE_NOOP("Options", "Edge")}},
        {&CutoutOptions::despill,
         {"despill", "N",
          QT_TRANSLATE_NOOP("Options", "Per cent of the backdrop's tint to take off the rim; 100 by default"), 0, 100,
          QT_TRANSLATE_NOOP("Options", "Despill")}},
    };
    return fields;
}

}  // namespace cw
