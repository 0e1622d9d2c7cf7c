#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeClipsPage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
