#include "core/generate/providers/wording.h"

#include <algorithm>

namespace cw {
namespace {

constexpr qsizetype longestQuote = 400;  // characters: a few lines of a notice
constexpr qsizetype longestSearched = 10 * longestQuote;
constexpr qsizetype telltaleLength = 8;  // servers echo keys cut short, split or escaped, so pieces go too

using Words = std::pair<QString, QString>;

Words silenceOf(Setback::Kind kind, const Service& service) {
    const QString ownServer = QObject::tr("Check that it is running, and its address in Preferences.");
    if (kind == Setback::Kind::NotSent)
        return {QObject::tr("It could not be reached, so nothing was sent."),
                service.isOwnServer() ? ownServer : QObject::tr("Check your internet connection.")};
    return {QObject::tr("No usable answer came back."),
            service.isOwnServer()
                ? ownServer
                : QObject::tr("Look at your history at %1 before you order it again.").arg(service.label)};
}

Words wordsOf(Setback::Kind kind, const Service& service) {
    using enum Setback::Kind;
    switch (kind) {
    case NotSent:
    case NoAnswer:
        return silenceOf(kind, service);
    case Busy:
        return {QObject::tr("It is busy, and did not take the request."), QObject::tr("Wait a little.")};
    case BadKey:
        if (service.isOwnServer())
            return {QObject::tr("The server did not let Cyclewright in."),
                    QObject::tr("Check its address in Preferences, and that it asks for no password.")};
        return {QObject::tr("Your key was not accepted."),
                QObject::tr("Copy it again from %1 and paste it in Preferences.").arg(service.keyPage)};
    case NoCredit:
        return {QObject::tr("Your account is out of credit."),
                QObject::tr("Add credit at %1, then try again.").arg(service.label)};
    case BadInput:
        return {QObject::tr("The request was not accepted."),
                QObject::tr("Change the settings or the files, or choose another model.")};
    case Refused:
        return {QObject::tr("Its content filter refused this."),
                QObject::tr("Reword the prompt, use another picture or choose another model.")};
    case Empty:
        return {QObject::tr("The model finished but returned nothing usable."),
                QObject::tr("Reword the prompt or choose another model.")};
    case Gone:
        return {QObject::tr("The job or its file is no longer there."),
                QObject::tr("Look for it in your history at %1, or order it again.").arg(service.label)};
    case Withdrawn:
        return {QObject::tr("The job was cancelled."), QObject::tr("Order it again if you still want it.")};
    case Failed:
        break;
    }
    return {QObject::tr("The model failed."), QObject::tr("Try again, or choose another model.")};
}

QString withoutKey(const QString& text, const QString& key) {
    const qsizetype length = std::min(telltaleLength, key.size());
    QString clean;
    qsizetype hiddenUntil = -1;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (length > 0 && at + length <= text.size() && key.contains(text.mid(at, length), Qt::CaseInsensitive)) {
            if (at > hiddenUntil) clean += "[key]";
            hiddenUntil = at + length;
        }
        if (at >= hiddenUntil) clean += text[at];
    }
    return clean;
}

}  // namespace

Setback worded(Setback::Kind kind, const Service& service, const QString& detail) {
    const auto [cause, remedy] = wordsOf(kind, service);
    Setback setback(service.label, detail.isEmpty() ? cause : QObject::tr("%1 (%2)").arg(cause, detail), remedy);
    setback.kind = kind;
    return setback;
}

QString quotable(const QString& text, const QString& key) {
    QString line = text.simplified().left(longestSearched);
    line.removeIf([](QChar c) { return c.category() == QChar::Other_Control || c.category() == QChar::Other_Format; });
    line = withoutKey(line, key);
    return line.size() > longestQuote ? line.left(longestQuote) + QChar(u'…') : line;
}

}  // namespace cw
