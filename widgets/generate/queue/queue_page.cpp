#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeQueuePage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
