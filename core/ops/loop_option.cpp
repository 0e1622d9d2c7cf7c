#include "core/ops/loop_option.h"

#include "core/base/error.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace cw {
namespace {

struct Wording {
    Playback playback;
    const char* word;
    const char* phrase;
};

constexpr std::array wordings{
    Wording{Playback::Once, "once", QT_TRANSLATE_NOOP("Playback", "Once, frames %1 to %2")},
    Wording{Playback::Loop, "", QT_TRANSLATE_NOOP("Playback", "Loop, frames %1 to %2")},
    Wording{Playback::PingPong, "pingpong", QT_TRANSLATE_NOOP("Playback", "Ping-pong, frames %1 to %2")},
    Wording{Playback::ClosedSeam, "close", QT_TRANSLATE_NOOP("Playback", "Closed seam, frames %1 to %2")},
};

const Wording& wordingOf(Playback playback) {
    return *std::ranges::find(wordings, playback, &Wording::playback);
}

}  // namespace

LoopRequest parseLoopOption(const QString& text) {
    if (text == "auto") return {};
    static const QRegularExpression form(R"(^(?:([a-z]+)|(?:([a-z]+):)?(\d{1,9}):(\d{1,9}))$)");
    const QRegularExpressionMatch match = form.match(text);
    const QString word = match.captured(1) + match.captured(2);
    const FrameRange range{match.captured(3).toInt(), match.captured(4).toInt()};
    for (const Wording& wording : wordings) {
        if (!match.hasMatch() || word != wording.word) continue;
        if (match.captured(3).isEmpty()) return {wording.playback, {}};
        if (range.length() > 0) return {wording.playback, range};
    }
    throw UsageError("--loop", QObject::tr("\"%1\" is not a value that it takes.").arg(text),
                     QObject::tr("Give auto, once, pingpong, close, or frames as FIRST:END with END past FIRST."));
}

QString loopOption(const Action& action) {
    const QString word = wordingOf(action.playback).word;
    return QString("%1%2:%3").arg(word.isEmpty() ? word : word + ':').arg(action.range.first).arg(action.range.end);
}

QString describe(const Action& action) {
    return QCoreApplication::translate("Playback", wordingOf(action.playback).phrase)
        .arg(action.range.first)
        .arg(action.range.end - 1);
}

}  // namespace cw
