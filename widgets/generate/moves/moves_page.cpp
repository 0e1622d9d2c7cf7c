#include "widgets/generate/steps.h"

namespace cw {

StepPage* makeMovesPage(Atelier&) {
    return new StepPage;
}

}  // namespace cw
