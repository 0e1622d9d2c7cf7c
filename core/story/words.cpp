#include "core/story/words.h"

#include <QCoreApplication>

#include <array>

namespace cw {

std::span<const Choice> beatChoices() {
    static constexpr std::array choices{
        Choice{"establish", QT_TRANSLATE_NOOP("Options", "Establish")},
        Choice{"move", QT_TRANSLATE_NOOP("Options", "Move")},
        Choice{"react", QT_TRANSLATE_NOOP("Options", "React")},
        Choice{"cut", QT_TRANSLATE_NOOP("Options", "Cut")},
    };
    return choices;
}

std::span<const Choice> framingChoices() {
    static constexpr std::array choices{
        Choice{"wide", QT_TRANSLATE_NOOP("Options", "Wide")},
        Choice{"full", QT_TRANSLATE_NOOP("Options", "Full figure")},
        Choice{"medium", QT_TRANSLATE_NOOP("Options", "Medium")},
        Choice{"close", QT_TRANSLATE_NOOP("Options", "Close-up")},
        Choice{"detail", QT_TRANSLATE_NOOP("Options", "Detail")},
    };
    return choices;
}

std::span<const Choice> cameraMoveChoices() {
    static constexpr std::array choices{
        Choice{"still", QT_TRANSLATE_NOOP("Options", "Still")},
        Choice{"pan-left", QT_TRANSLATE_NOOP("Options", "Pan left")},
        Choice{"pan-right", QT_TRANSLATE_NOOP("Options", "Pan right")},
        Choice{"tilt-up", QT_TRANSLATE_NOOP("Options", "Tilt up")},
        Choice{"tilt-down", QT_TRANSLATE_NOOP("Options", "Tilt down")},
        Choice{"push-in", QT_TRANSLATE_NOOP("Options", "Push in")},
        Choice{"pull-out", QT_TRANSLATE_NOOP("Options", "Pull out")},
        Choice{"follow", QT_TRANSLATE_NOOP("Options", "Follow")},
    };
    return choices;
}

QStringList wordsOf(std::span<const Choice> choices) {
    QStringList words;
    for (const Choice& choice : choices) words.append(QLatin1String(choice.word));
    return words;
}

QStringList labelsOf(std::span<const Choice> choices) {
    QStringList labels;
    for (const Choice& choice : choices) labels.append(QCoreApplication::translate("Options", choice.label));
    return labels;
}

}  // namespace cw
