#include "core/generate/prompts/motion_words.h"

#include <QHash>
#include <QObject>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr qsizetype mostWords = 59;  // HY-Motion's own limit
constexpr auto subject = "A person";

QString thirdPersonOf(const QString& verb) {
    static const QRegularExpression hisses("(s|x|ch|sh|o)$"), endsInY("[^aeiou]y$");
    return verb.contains(hisses) ? verb + "es" : verb.contains(endsInY) ? verb.chopped(1) + "ies" : verb + 's';
}

/// From each verb that names a movement, and from its forms in -s and -ing, to the verb.
const QHash<QString, QString>& verbs() {
    static const QHash<QString, QString> forms = [] {
        const QString all =
            "aim attack backflip balance beckon bend block bounce bow box breathe cartwheel carry cast catch celebrate "
            "charge cheer chop clap climb collapse cower crawl creep crouch cry dance dash die dig dive dodge drag "
            "draw drink drop duck eat fall fight fire flex flinch flip fly get grab hammer hit hold hop hug idle jab "
            "jog juggle jump kick kneel knock land laugh lean leap lie lift limp look lunge march move nod open pace "
            "parry pick play point pray pull punch push put raise reach reload roll row run salute scratch shake shoot "
            "shrug shuffle sidestep sing sit skate skip slash sleep slide slip sneak spin sprint squat stab stagger "
            "stand step stomp strafe stretch strike stroll strut stumble sway sweep swim swing take talk throw thrust "
            "tiptoe toss trip tumble turn twirl twist walk wave yawn";
        QHash<QString, QString> found{{"dying", "die"}, {"lying", "lie"}};
        // The spellings that are wrong do no harm, since nobody types them.
        for (const QString& verb : all.split(' '))
            for (const QString& form : QStringList{verb, thirdPersonOf(verb), verb + "ing", verb + verb.back() + "ing",
                                                   verb.endsWith('e') ? verb.chopped(1) + "ing" : verb})
                found.insert(form, verb);
        return found;
    }();
    return forms;
}

/// In lower case, without the marks around it.
QString bare(const QString& word) {
    static const QRegularExpression marks("^[^\\p{L}]+|[^\\p{L}]+$");
    return word.toLower().remove(marks);
}

bool isAmong(const QString& word, const char* words) {
    return QString(words).split(' ').contains(bare(word));
}

bool isAdverb(const QString& word) {
    return bare(word).endsWith("ly") && !verbs().contains(bare(word));
}

/// The places of the words that open a clause: the first, and each after "and", "then" or a comma. Adverbs are passed.
QList<qsizetype> clausesIn(const QStringList& words) {
    QList<qsizetype> places;
    bool isDue = true;
    for (qsizetype place = 0; place < words.size(); ++place) {
        const bool joins = isAmong(words[place], "and then");
        if (isDue && !joins && !isAdverb(words[place])) {
            places.append(place);
            isDue = false;
        }
        isDue = isDue || joins || words[place].endsWith(',');
    }
    return places;
}

/// What follows "A person", or all if it has another subject.
QStringList predicateOf(const QString& prompt) {
    QStringList words = prompt.simplified().split(' ', Qt::SkipEmptyParts);
    // A whole sentence may be pasted after the subject that the field begins with.
    for (;;) {
        const int articles = isAmong(words.value(0), "a the") ? 1 : 0;
        if (bare(words.value(articles)) != "person") return words;
        words.remove(0, articles + 1);
    }
}

void respell(QString& word, const QString& form) {
    word.replace(bare(word), form, Qt::CaseInsensitive);
}

}  // namespace

QList<WordedMotion> wordedMotions() {
    return {
        {"walk", QObject::tr("Walk"), "A person walks forward at a steady pace", true},
        {"run", QObject::tr("Run"), "A person runs forward at a steady pace", true},
        {"idle", QObject::tr("Idle"), "A person stands at ease, shifting their weight slightly", true},
        {"dance", QObject::tr("Dance"), "A person dances from side to side with swinging arms", true},
        {"wave", QObject::tr("Wave"), "A person waves the right hand above the shoulder", true},
        {"sneak", QObject::tr("Sneak"), "A person sneaks forward with bent knees", true},
        {"limp", QObject::tr("Limp"), "A person limps forward on a hurt left leg", true},
        {"jump", QObject::tr("Jump"), "A person jumps straight up once with both feet"},
        {"kick", QObject::tr("Kick"), "A person kicks forward once with the right leg"},
        {"punch", QObject::tr("Punch"), "A person punches forward once with the right fist"},
        {"attack", QObject::tr("Attack"), "A person swings a sword down once with the right hand"},
        {"throw", QObject::tr("Throw"), "A person throws a ball forward with the right hand"},
        {"roll", QObject::tr("Roll"), "A person rolls forward over one shoulder"},
        {"sit-down", QObject::tr("Sit down"), "A person sits down on a chair"},
        {"crouch", QObject::tr("Crouch"), "A person crouches down low"},
        {"hit", QObject::tr("Hit"), "A person staggers back from a blow to the chest"},
        {"death", QObject::tr("Death"), "A person collapses backward onto the ground"},
    };
}

QString guidedPrompt(const QString& typed) {
    QStringList words = predicateOf(typed);
    const bool hadSubject = words.join(' ') != typed.simplified();
    if (words.isEmpty()) return subject;
    if (!hadSubject && isAmong(words.first(), "a an the someone somebody he she they two three several people"))
        return typed.simplified();
    // A capital that only began the sentence is no longer wanted.
    if (words.first().mid(1) == words.first().mid(1).toLower()) words.first() = words.first().toLower();
    const QList<qsizetype> clauses = clausesIn(words);
    const QString first = bare(words.value(clauses.value(0)));
    if (verbs().value(first) == first && !first.isEmpty()) {
        for (const qsizetype place : clauses)
            if (const QString word = bare(words[place]); verbs().value(word) == word && !word.isEmpty())
                respell(words[place], thirdPersonOf(word));
    } else if (!hadSubject && first.endsWith("ing")) {
        words.prepend("is");
    } else if (!hadSubject && !first.endsWith('s')) {
        words.prepend("performs");
    }
    return QString(subject) + ' ' + words.join(' ');
}

QString obstacleInPrompt(const QString& prompt) {
    if (bare(predicateOf(prompt).join(' ')).remove("performs").isEmpty())
        return QObject::tr("Say what the person does.");
    const qsizetype count = prompt.simplified().count(' ') + 1;
    if (count <= mostWords) return {};
    return QObject::tr("That is %1 words, and the model takes at most %2.").arg(count).arg(mostWords);
}

QStringList adviceOnPrompt(const QString& prompt) {
    static const QRegularExpression otherScript("[^\\P{L}\\p{Latin}]"),
        ours("\\b(loop(s|ed|ing)?|seamless(ly)?|in[ -]place)\\b", QRegularExpression::CaseInsensitiveOption);
    if (prompt.contains(otherScript)) return {QObject::tr("The model reads only English.")};
    const QStringList words = predicateOf(prompt);
    const auto isVerb = [](const QString& word) { return verbs().contains(bare(word)); };
    QStringList advice;
    if (!prompt.startsWith(QString(subject) + ' '))
        advice.append(QObject::tr("Begin with \"A person\": the model knows no animals, and no groups."));
    if (std::ranges::none_of(words, isVerb))
        advice.append(QObject::tr("A concrete verb works best, such as walks, kicks or bows."));
    const auto acts = [&](qsizetype place) { return isVerb(words[place]) && !bare(words[place]).endsWith("ing"); };
    if (std::ranges::count_if(clausesIn(words), acts) > 1)
        advice.append(QObject::tr("One action makes a cleaner clip. Order each by itself."));
    if (prompt.contains(ours))
        advice.append(QObject::tr("There is no need to ask for a loop, or for staying in place: that is done here."));
    return advice;
}

QString clipNameFor(const QString& prompt) {
    constexpr qsizetype longest = 28;  // characters; what the list of clips shows
    for (const WordedMotion& preset : wordedMotions())
        if (preset.prompt == prompt) return preset.label;
    QStringList words = predicateOf(prompt);
    if (words.size() > 1 && isAmong(words.first(), "is performs")) words.removeFirst();
    for (const qsizetype place : clausesIn(words))
        if (const QString verb = verbs().value(bare(words[place])); !verb.isEmpty()) respell(words[place], verb);
    const auto dangles = [](const QString& word) {
        return isAmong(word, "a an the and then with on in at to of for from like their his her while");
    };
    const qsizetype count = words.size();
    while (words.size() > 1 && (words.join(' ').size() > longest || (words.size() < count && dangles(words.last()))))
        words.removeLast();
    static const QRegularExpression stop("[.,;:!]+$");
    const QString name = words.join(' ').left(longest).remove(stop);
    return name.left(1).toUpper() + name.mid(1);
}

}  // namespace cw
