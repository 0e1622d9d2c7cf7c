#include "widgets/framepick/easel/proofs.h"

#include "widgets/framepick/editor.h"

namespace cw {
namespace {

constexpr qsizetype keptBytes = 64 << 20;
constexpr qsizetype leastKept = 4;  // a frame and its onion skins must not push each other out

}  // namespace

Proofs::Proofs(const Editor& editor) : m_editor(editor), m_kept(keptBytes) {
    connect(&m_runner, &JobRunner::finished, this, &Proofs::drawn);
    connect(&editor, &Editor::opened, this, [this] {
        m_runner.abandon();
        m_kept.clear();
    });
}

Proofs::Inputs Proofs::inputsOf(Layer::Space space, int frame) const {
    const Recipe& recipe = m_editor.recipe();
    const QList<Pin>& pins = recipe.touchUp.pins;
    const bool isSheet = space == Layer::Space::Sheet;
    Inputs inputs{{pins},
                  recipe.action.range,
                  recipe.track,
                  isSheet ? footingOf(recipe, frame) : Footing(),
                  isSheet ? recipe.fittedHeight() : 0};
    const bool hasCompany = isSheet && Stylist::needsPicks(recipe);
    if (isSheet) inputs.style = recipe.style;
    if (hasCompany) {
        for (const Pick& pick : recipe.picks) inputs.company.append(pick.sourceFrame);
        inputs.playback = recipe.action.playback;
        inputs.isMirrored = recipe.isMirrored;
    }
    for (const Layer& layer : recipe.touchUp.layers) {
        const bool isPinned = std::ranges::find(pins, layer.frame, &Pin::frame) != pins.end();
        if (layer.space == Layer::Space::Source && (isPinned || hasCompany || (isSheet && showsOn(layer, frame))))
            inputs.below.layers.append(layer);
    }
    return inputs;
}

std::optional<Proofs::Proof> Proofs::of(Layer::Space space, int frame) {
    const std::shared_ptr<const Cutouts> cutouts = m_editor.cutouts();
    const int key = 2 * frame + int(space);
    const Inputs inputs = inputsOf(space, frame);
    const Entry* entry = m_kept.object(key);
    if (entry && entry->inputs == inputs && entry->cutouts.lock() == cutouts) return Proof{entry->drawn, true};
    if (cutouts && !m_runner.isBusy()) {
        const auto work = [evaluator = m_evaluator, cutouts, recipe = m_editor.recipe(), space, frame](const Job& job) {
            try {
                return evaluator->unpainted(cutouts, recipe, space, frame, job);
            } catch (const Error&) {
                return Unpainted();  // a damaged frame is reported by the job that needs it
            }
        };
        m_runner.start({}, work, [this, key, inputs, used = std::weak_ptr(cutouts)](const Unpainted& drawn) {
            const qsizetype bytes = drawn.picture.picture.sizeInBytes();
            m_kept.insert(key, new Entry{drawn, inputs, used}, std::min(bytes, keptBytes / leastKept));
        });
    }
    if (!entry || entry->inputs.height != inputs.height) return {};
    return Proof{entry->drawn, false};
}

}  // namespace cw
