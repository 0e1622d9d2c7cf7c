#include "core/sprite/check/action_words.h"

#include "core/sprite/set/naming.h"

namespace cw::check {
namespace {

QString withoutNumber(QString word) {
    while (!word.isEmpty() && word.back().isDigit()) word.chop(1);
    return word;
}

}  // namespace

bool hasAnyWord(const QString& name, const QString& words) {
    const QStringList sought = words.split(' ');
    return std::ranges::any_of(
        wordsIn(name), [&](const QString& word) { return sought.contains(withoutNumber(word), Qt::CaseInsensitive); });
}

std::optional<QString> prefixOf(const QString& name) {
    qsizetype place = 0;
    for (const QString& word : wordsIn(name)) {
        place = name.indexOf(word, place);
        // Only a usual action is picked out from among other words.
        if (!partsOfName("x " + withoutNumber(word) + " x").action.contains(' ')) return name.left(place);
        place += word.size();
    }
    return {};
}

bool soundsLikeEffect(const QString& action) {
    return hasAnyWord(action, "fx vfx effect explosion smoke spark sparks dust splash particle particles");
}

bool changesColour(const QString& action) {
    return hasAnyWord(action, "hit death dead flash spawn appear vanish teleport transform");
}

bool facesBetween(const QString& name) {
    return hasAnyWord(name, "ene nne nnw wnw wsw ssw sse ese");
}

bool soundsLikeOneShot(const QString& name) {
    return !hasAnyWord(name, "loop cycle") &&
           hasAnyWord(name,
                      "attack attacking atk slash stab swing thrust punch kick shoot shot throw cast spell strike "
                      "combo guard block parry jump jumping leap pounce takeoff rise fall falling land landing roll "
                      "dodge dash slide crouch duck sit kneel turn hit hurt damage damaged knockback knockdown "
                      "death die dying dead faint defeat spawn appear vanish teleport transform explode explosion "
                      "open close start stop end intro outro to pickup use wake getup");
}

}  // namespace cw::check
