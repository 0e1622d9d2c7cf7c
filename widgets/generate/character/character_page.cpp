#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeCharacterPage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
