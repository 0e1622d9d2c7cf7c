#include "core/recipe/cutouts.h"

#include "core/base/parallel.h"
#include "core/recipe/study.h"

#include <QCache>

#include <mutex>

namespace cw {

struct Cutouts::State {
    std::shared_ptr<const Study> study;
    Matte matte;
    std::mutex mutex;
    QCache<int, Patch> kept;

    Patch make(int number, const Frame& frame, Survey::Recut recut, const Job& job) {
        const Patch cutout =
            study->survey.cutOut(number, frame, matte.options, study->hints.rulingsAt(number, matte.hints, job), recut);
        const std::scoped_lock lock(mutex);
        kept.insert(number, new Patch(cutout), cutout.picture.sizeInBytes());
        return cutout;
    }
};

Cutouts::Cutouts(std::shared_ptr<const Study> study, const Matte& matte) : m_state(std::make_unique<State>()) {
    constexpr qsizetype framesKept = 6;  // a figure fills under half its frame, so this holds the default picks
    constexpr qsizetype leastBytes = 48 << 20;
    const QSize size = study->clip.size();
    m_state->kept.setMaxCost(std::max(leastBytes, framesKept * size.width() * size.height() * qsizetype(sizeof(QRgb))));
    m_state->study = std::move(study);
    m_state->matte = matte;
}

Cutouts::~Cutouts() = default;

const Study& Cutouts::study() const {
    return *m_state->study;
}

const Matte& Cutouts::matte() const {
    return m_state->matte;
}

std::shared_ptr<const Cutouts> Cutouts::withMatte(const Matte& other) const {
    return study().suits(other) ? std::make_shared<const Cutouts>(m_state->study, other) : nullptr;
}

std::optional<Patch> Cutouts::ready(int frame) const {
    const std::scoped_lock lock(m_state->mutex);
    const Patch* cutout = m_state->kept.object(frame);
    return cutout ? std::optional(*cutout) : std::nullopt;
}

Patch Cutouts::at(int frame, const Job& job) const {
    if (const std::optional<Patch> cutout = ready(frame)) return *cutout;
    job.checkpoint(0);
    return m_state->make(frame, study().clip.frame(frame), Survey::Recut::Likely, job);
}

void Cutouts::forEach(std::span<const int> frames, const Job& job,
                      const std::function<void(int, const Patch&)>& work) const {
    std::vector<std::pair<int, Patch>> atHand;
    std::vector<int> missing, places;
    for (int place = 0; place < std::ssize(frames); ++place) {
        if (const std::optional<Patch> cutout = ready(frames[place])) {
            atHand.emplace_back(place, *cutout);
        } else {
            missing.push_back(frames[place]);
            places.push_back(place);
        }
    }
    study().clip.forEachFrame(missing, job, [&](int index, const Frame& frame) {
        work(places[index], m_state->make(missing[index], frame, Survey::Recut::Unlikely, job.part(0, 0)));
    });
    parallelFor(int(atHand.size()), job, [&](int index) { work(atHand[index].first, atHand[index].second); });
}

}  // namespace cw
