#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeMorePage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
