#include "core/sprite/consistency/hearing.h"

#include <QMap>
#include <QObject>

namespace cw::consistency {
namespace {

/// The value that three quarters of at least `fewest` have; 0 if there is none.
int agreedOn(QList<int> values, int fewest) {
    values.removeAll(0);
    if (values.size() < fewest) return 0;
    std::ranges::sort(values);
    const int middle = values[values.size() / 2];
    return 4 * values.count(middle) >= 3 * values.size() ? middle : 0;
}

}  // namespace

const Specimen* Hearing::reference(Specimen::Role role) const {
    const auto found = std::ranges::find(all, role, &Specimen::role);
    return found == all.end() || found->traits->samples.empty() ? nullptr : &*found;
}

std::vector<const Specimen*> Hearing::others() const {
    std::vector<const Specimen*> found;
    for (const Specimen& other : all)
        if (&other != &own && !other.isReference() && !other.isEffect && !other.traits->samples.empty())
            found.push_back(&other);
    return found;
}

std::optional<Custom> customBroken(const Hearing& hearing, std::optional<Specimen::Role> decisive,
                                   const std::function<int(const Specimen&)>& valueOf) {
    const int own = valueOf(hearing.own);
    if (own == 0) return {};
    if (const Specimen* reference = decisive ? hearing.reference(*decisive) : nullptr)
        if (const int value = valueOf(*reference); value != 0) {
            if (value == own) return {};
            return Custom{value, decisive == Specimen::Role::Lighting ? QObject::tr("the lighting reference")
                                                                      : QObject::tr("the character reference")};
        }
    QMap<QString, QList<int>> byOwner;
    for (const Specimen* other : hearing.others()) byOwner[other->owner].append(valueOf(*other));
    // One against one does not say which is the odd one.
    if (const int value = agreedOn(byOwner.take(hearing.own.owner), 2); value != 0 && value != own)
        return Custom{value, QObject::tr("this character's other art")};
    QList<int> cast;
    for (const QList<int>& values : std::as_const(byOwner)) cast.append(agreedOn(values, 1));
    // Characters that cannot be told may well be like this one.
    const int value = agreedOn(cast, std::max(2, int(cast.size() + 1) / 2));
    if (value == 0 || value == own) return {};
    return Custom{value, QObject::tr("the rest of the cast")};
}

QImage asAlpha(const cv::Mat1b& mask) {
    return QImage(mask.data, mask.cols, mask.rows, qsizetype(mask.step), QImage::Format_Alpha8).copy();
}

Stray strayIn(const Sample& sample, Stray::Kind kind, const QString& text,
              const std::function<cv::Mat1b(const Slide&)>& marks) {
    const Slide slide = slideOf(sample.picture);
    return {kind, text, sample.cell, asAlpha(onPicture(marks(slide), slide, sample.picture.size()))};
}

}  // namespace cw::consistency
