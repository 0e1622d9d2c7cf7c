#pragma once

#include "widgets/generate/step_page.h"

namespace cw {

class Atelier;

[[nodiscard]] StepPage* makeCharacterPage(Atelier& atelier);
[[nodiscard]] StepPage* makeStillPage(Atelier& atelier);
[[nodiscard]] StepPage* makeClipsPage(Atelier& atelier);
[[nodiscard]] StepPage* makeMovesPage(Atelier& atelier);
[[nodiscard]] StepPage* makeMorePage(Atelier& atelier);
[[nodiscard]] StepPage* makeQueuePage(Atelier& atelier);

}  // namespace cw
