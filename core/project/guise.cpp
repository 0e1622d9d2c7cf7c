#include "core/project/guise.h"

#include <QObject>

namespace cw {

const Fields<GuiseOptions>& GuiseOptions::fields() {
    static const Fields<GuiseOptions> table{
        {&GuiseOptions::description,
         {.key = "description",
          .placeholder = "TEXT",
          .help = QT_TRANSLATE_NOOP("Options", "What the character looks like"),
          .label = QT_TRANSLATE_NOOP("Options", "Description")}},
        {&GuiseOptions::framing,
         {.key = "framing",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "How the picture shows its subject"),
          .label = QT_TRANSLATE_NOOP("Options", "Framing"),
          .choices = {{"side", QT_TRANSLATE_NOOP("Options", "Side view")},
                      {"three-quarter", QT_TRANSLATE_NOOP("Options", "Three-quarter view")},
                      {"t-pose", QT_TRANSLATE_NOOP("Options", "T-pose for 3D")},
                      {"item", QT_TRANSLATE_NOOP("Options", "Item")},
                      {"effect", QT_TRANSLATE_NOOP("Options", "Effect")}}}},
        {&GuiseOptions::elevation,
         {.key = "elevation",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "The height of the game's camera"),
          .label = QT_TRANSLATE_NOOP("Options", "Elevation"),
          .choices = {{"side", QT_TRANSLATE_NOOP("Options", "Side-on")},
                      {"top-down", QT_TRANSLATE_NOOP("Options", "Top-down")},
                      {"isometric", QT_TRANSLATE_NOOP("Options", "Isometric")}}}},
        {&GuiseOptions::isPixelArt,
         {.key = "pixel",
          .placeholder = "",
          .help = QT_TRANSLATE_NOOP("Options", "Ask for pixel art, and for stepped motion with no blur"),
          .label = QT_TRANSLATE_NOOP("Options", "Pixel art")}},
        {&GuiseOptions::facing,
         {.key = "picture-faces",
          .placeholder = "WAY",
          .help = QT_TRANSLATE_NOOP("Options", "The way that the approved picture faces"),
          .label = QT_TRANSLATE_NOOP("Options", "Faces"),
          .choices = {{"auto", QT_TRANSLATE_NOOP("Options", "As framed")},
                      {"e", QT_TRANSLATE_NOOP("Options", "Right")},
                      {"w", QT_TRANSLATE_NOOP("Options", "Left")},
                      {"s", QT_TRANSLATE_NOOP("Options", "Front")},
                      {"se", QT_TRANSLATE_NOOP("Options", "Front right")},
                      {"sw", QT_TRANSLATE_NOOP("Options", "Front left")},
                      {"n", QT_TRANSLATE_NOOP("Options", "Back")},
                      {"ne", QT_TRANSLATE_NOOP("Options", "Back right")},
                      {"nw", QT_TRANSLATE_NOOP("Options", "Back left")},
                      {"any", QT_TRANSLATE_NOOP("Options", "Any way")}}}},
    };
    return table;
}

}  // namespace cw
