#include "core/sprite/consistency/strays.h"

#include "core/base/parallel.h"
#include "core/sprite/consistency/hearing.h"

#include <QObject>

namespace cw {
namespace {

using namespace consistency;

QList<Stray> straysOf(const Hearing& hearing) {
    const Specimen& own = hearing.own;
    QList<Stray> strays;
    const auto hear = [&](auto measure) {
        if (const std::optional<Stray> stray = measure(hearing)) strays.append(*stray);
    };
    if (own.traits->samples.empty()) return strays;
    // A reference that contradicts the bible misleads every generation.
    if (own.role == Specimen::Role::Character || own.role == Specimen::Role::Lighting) hear(strayInLight);
    if (own.isReference()) return strays;
    hear(strayInPalette);
    if (!own.isEffect) {
        hear(strayInOutline);
        hear(strayInLight);
    }
    hear(strayInPixels);
    return strays;
}

}  // namespace

Stray::Aspect Stray::aspect() const {
    if (kind >= Kind::Vanishes) return Aspect::Small;
    if (kind >= Kind::SoftPixels) return Aspect::Pixels;
    if (kind >= Kind::LitFromLeft) return Aspect::Light;
    return kind >= Kind::BrokenOutline ? Aspect::Outline : Aspect::Palette;
}

QString labelOf(Stray::Aspect aspect) {
    return QStringList{QObject::tr("Palette"), QObject::tr("Outline"), QObject::tr("Light"), QObject::tr("Pixels"),
                       QObject::tr("At 16 px")}[int(aspect)];
}

QList<QList<Stray>> straysAmong(const QList<Specimen>& specimens, const StyleRules& rules, const Job& job) {
    std::vector<QList<Stray>> strays(specimens.size());
    parallelFor(int(specimens.size()), job,
                [&](int index) { strays[index] = straysOf({specimens[index], specimens, rules}); });
    return {strays.begin(), strays.end()};
}

int litSideOf(const Specimen& specimen) {
    return specimen.isEffect ? 0 : specimen.traits->shading.side();
}

QString styleInWords(const Specimen& specimen) {
    const Traits& traits = *specimen.traits;
    QStringList words;
    if (traits.isCrisp && traits.colours.size() > 1 && traits.colours.size() <= largestPalette)
        words.append(QObject::tr("%1 colours").arg(traits.colours.size()));
    if (const std::optional<bool> isOutlined = traits.outlining.isOutlined(); isOutlined && !specimen.isEffect)
        words.append(*isOutlined ? QObject::tr("outlined") : QObject::tr("no outline"));
    if (const int side = litSideOf(specimen); side != 0)
        words.append(side < 0 ? QObject::tr("lit from the left") : QObject::tr("lit from the right"));
    return words.join(", ");
}

}  // namespace cw
