#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeStillPage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
