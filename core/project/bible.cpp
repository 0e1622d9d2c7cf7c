#include "core/project/bible.h"

#include "core/base/size_limits.h"

#include <QObject>

namespace cw {

const Fields<BibleOptions>& BibleOptions::fields() {
    static const Fields<BibleOptions> fields{
        {&BibleOptions::screenWidth,
         {"screen-width", "PX", QT_TRANSLATE_NOOP("Options", "The width of the game's native resolution"), 16,
          limits::clipSide, QT_TRANSLATE_NOOP("Options", "Screen width")}},
        {&BibleOptions::screenHeight,
         {"screen-height", "PX", QT_TRANSLATE_NOOP("Options", "The height of the game's native resolution"), 16,
          limits::clipSide, QT_TRANSLATE_NOOP("Options", "Screen height")}},
        {&BibleOptions::height,
         {"native-height", "PX",
          QT_TRANSLATE_NOOP("Options", "The height that a new pixel-art character gets; by default its own grid's"), 8,
          limits::clipSide, QT_TRANSLATE_NOOP("Options", "Character height")}},
        {&BibleOptions::words,
         {"words", "TEXT", QT_TRANSLATE_NOOP("Options", "Words of style that go into every prompt"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Style words")}},
        {&BibleOptions::negatives,
         {"negatives", "TEXT", QT_TRANSLATE_NOOP("Options", "What no picture should have, with commas between"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Never")}},
    };
    return fields;
}

}  // namespace cw
