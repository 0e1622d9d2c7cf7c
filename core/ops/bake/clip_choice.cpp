#include "core/ops/bake/clip_choice.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/sprite/set/naming.h"

namespace cw {
namespace {

const QLatin1StringView stillWord("still");

/// "Sit down" gives "sit_down".
QString wordFor(const QString& name) {
    const QString word = wordsIn(name).join('_').toLower();
    return word.isEmpty() ? "clip" : word;
}

std::optional<ChosenClip> clipCalled(const QList<MotionClip>& clips, const QString& name) {
    const QString word = wordFor(name), plainName = wordFor(name.section('|', -1));  // Blender shows "Armature|Walk"
    for (const MotionClip& clip : clips)
        if (clip.name == name) return ChosenClip{clip, word};
    for (const MotionClip& clip : clips)
        if (wordFor(clip.name) == plainName) return ChosenClip{clip, plainName};
    return {};
}

/// The shortest name is the plainest: "Walking" before "Walking_Backwards".
std::optional<ChosenClip> clipContaining(const QList<MotionClip>& clips, const QString& part) {
    const MotionClip* best = nullptr;
    for (const MotionClip& clip : clips)
        if (clip.name.contains(part, Qt::CaseInsensitive) && (!best || clip.name.size() < best->name.size()))
            best = &clip;
    return best ? std::optional(ChosenClip{*best, wordFor(part)}) : std::nullopt;
}

ChosenClip chosenBy(const QList<MotionClip>& clips, const QString& name, const QString& subject) {
    if (const std::optional<ChosenClip> called = clipCalled(clips, name)) return *called;
    if (name == stillWord) return {{}, stillWord};
    if (const std::optional<ChosenClip> containing = clipContaining(clips, name)) return *containing;
    QStringList names;
    for (const MotionClip& clip : clips) names.append(clip.name);
    throw Error(subject, QObject::tr("It has no animation called \"%1\".").arg(name),
                names.isEmpty()
                    ? QObject::tr("It has none at all. Leave out --animation for stills, or animate it first.")
                    : QObject::tr("Choose one of: %1.").arg(names.join(", ")));
}

}  // namespace

QList<ChosenClip> clipsNamed(const QList<MotionClip>& clips, const QString& asked, const QString& subject) {
    QList<ChosenClip> chosen;
    if (asked == "all") {
        for (const MotionClip& clip : clips) chosen.append({clip, wordFor(clip.name)});
    } else if (std::ranges::count(clips, asked, &MotionClip::name) > 0) {  // its name may have a comma
        chosen.append(chosenBy(clips, asked, subject));
    } else {
        for (const QString& name : asked.split(','))
            if (!name.trimmed().isEmpty()) chosen.append(chosenBy(clips, name.trimmed(), subject));
    }
    if (clips.isEmpty() && chosen.isEmpty()) return {{{}, stillWord}};
    if (chosen.isEmpty())
        return {clipContaining(clips, "walk").value_or(ChosenClip{clips.first(), wordFor(clips.first().name)})};
    QStringList taken;
    for (ChosenClip& each : chosen) taken.append(each.word = distinctName(each.word, taken));
    return chosen;
}

}  // namespace cw
