#include "core/motion/motion_recipe.h"

namespace cw {

const Fields<MotionRecipe>& MotionRecipe::fields() {
    constexpr double longestTake = 36'000;  // s
    static const Fields<MotionRecipe> fields{
        {&MotionRecipe::loop,
         {"loop",
          "HOW",
          QT_TRANSLATE_NOOP("Options", "Whether the best cycle is cut out and closed"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Loop"),
          {{"auto", QT_TRANSLATE_NOOP("Options", "If it repeats")},
           {"once", QT_TRANSLATE_NOOP("Options", "Play once")},
           {"always", QT_TRANSLATE_NOOP("Options", "Always")}}}},
        {&MotionRecipe::hasRootMotion,
         {"root-motion", "", QT_TRANSLATE_NOOP("Options", "Let the hips travel, instead of playing in place"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Root motion")}},
        {&MotionRecipe::trimStart,
         {"from", "SECONDS", QT_TRANSLATE_NOOP("Options", "Leave out the motion before this time"), 0, longestTake,
          QT_TRANSLATE_NOOP("Options", "From")}},
        {&MotionRecipe::trimEnd,
         {"to", "SECONDS", QT_TRANSLATE_NOOP("Options", "Leave out the motion after this time"), 0.01, longestTake,
          QT_TRANSLATE_NOOP("Options", "To")}},
        {&MotionRecipe::speed,
         {"speed", "TIMES", QT_TRANSLATE_NOOP("Options", "Play this many times as fast"), 0.1, 10,
          QT_TRANSLATE_NOOP("Options", "Speed")}},
        {&MotionRecipe::isMirrored,
         {"mirror", "", QT_TRANSLATE_NOOP("Options", "Swap left and right"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Mirror")}},
        {&MotionRecipe::armSpacing,
         {"arm-spacing", "DEGREES", QT_TRANSLATE_NOOP("Options", "Hold the arms this much further from the body"), -30,
          60, QT_TRANSLATE_NOOP("Options", "Arm spacing")}},
        {&MotionRecipe::hasFreeArms,
         {"free-arms", "", QT_TRANSLATE_NOOP("Options", "Let the arms follow the motion even into the body"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Free arms")}},
        {&MotionRecipe::stride,
         {"stride", "TIMES", QT_TRANSLATE_NOOP("Options", "Make a built-in walk's or run's steps this much longer"),
          0.4, 1.4, QT_TRANSLATE_NOOP("Options", "Stride")}},
        {&MotionRecipe::bounce,
         {"bounce", "TIMES", QT_TRANSLATE_NOOP("Options", "Let a built-in loop's hips rise and fall this much more"), 0,
          3, QT_TRANSLATE_NOOP("Options", "Bounce")}},
        {&MotionRecipe::bones,
         {"bones", "ROLE=BONE,...", QT_TRANSLATE_NOOP("Options", "Correct which of the motion's bones does what"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Bones")}},
    };
    return fields;
}

}  // namespace cw
