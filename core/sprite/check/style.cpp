#include "core/base/parallel.h"
#include "core/sprite/check/items.h"

#include <QObject>

namespace cw {

std::optional<Fix> fixFor(const Stray& stray, const Specimen& specimen) {
    switch (stray.kind) {
    case Stray::Kind::OffPalette:
        return Fix{Fix::Kind::WidenPalette};
    case Stray::Kind::SoftPixels:
        return Fix{Fix::Kind::SnapPaint};
    case Stray::Kind::UnlikeStill:
        return Fix{Fix::Kind::LockColours};
    case Stray::Kind::NoOutline:
        return Fix{Fix::Kind::AddOutline};
    case Stray::Kind::LitFromLeft:
    case Stray::Kind::LitFromRight:
        // Only a view from the front or the back still faces the same way afterwards.
        if (specimen.facing && stepOf(*specimen.facing).x() == 0) return Fix{Fix::Kind::Mirror};
        return {};
    default:
        return {};
    }
}

namespace check {
namespace {

/// A sheet may hold a hero, a coin and a shot, which need not be drawn alike, so each owner is judged apart.
void judgeOwner(const QString& owner, const Subjects& subjects, const std::vector<Specimen>& measured,
                const CheckContext& context, CheckResult& result, const Job& job) {
    QList<Specimen> specimens;
    QList<int> places;
    for (size_t place = 0; place < subjects.size(); ++place) {
        if (subjects[place].owner != owner) continue;
        specimens.append(measured[place]);
        places.append(subjects[place].index);
    }
    const QList<QList<Stray>> strays = straysAmong(specimens + context.models, context.style, job);
    for (qsizetype own = 0; own < specimens.size(); ++own)
        for (const Stray& stray : strays[own]) {
            if (stray.kind == Stray::Kind::UnlikeSiblings) continue;  // identity reports it
            std::optional<Fix> fix = fixFor(stray, specimens[own]);
            // Only a project has a palette of the character's own.
            if (stray.kind == Stray::Kind::OffPalette && specimens[own].palette.isEmpty()) fix = {Fix::Kind::SnapPaint};
            result.findings.append({places[own], stray.cells, stray.text, fix});
        }
}

}  // namespace

CheckResult checkStyle(const Subjects& subjects, const CheckContext& context, const Job& job) {
    constexpr int fewestToCompare = 3;  // of two that differ, neither is the odd one
    const StyleRules& rules = context.style;
    const bool hasRules =
        rules.isPixelArt || rules.statesLight || !rules.palette.isEmpty() || !context.models.isEmpty();
    QStringList owners;
    for (const Subject& subject : subjects) owners.append(subject.owner);
    const auto hasCompany = [&](const QString& owner) { return owners.count(owner) >= fewestToCompare; };
    if (subjects.empty() || (!hasRules && std::ranges::none_of(owners, hasCompany)))
        return {.figure = QObject::tr("no bible, and too few animations to compare")};

    std::vector<Specimen> specimens(subjects.size());
    parallelFor(int(subjects.size()), job.part(0, 0.8), [&](int place) {
        const Subject& subject = subjects[place];
        specimens[place] = specimenOf(*subject.animation);
        specimens[place].isMirrored = context.mirrored.contains(subject.animation->id);
    });
    CheckResult result;
    owners.removeDuplicates();
    for (const QString& owner : std::as_const(owners))
        judgeOwner(owner, subjects, specimens, context, result, job.part(0.8, 0.8));
    result.value = double(result.findings.size());
    result.figure = hasRules ? QObject::tr("held to the bible") : QObject::tr("held to each other");
    if (const QString words = styleInWords(specimens[0]); result.findings.isEmpty() && !words.isEmpty())
        result.figure += ": " + words;
    return result;
}

}  // namespace check
}  // namespace cw
