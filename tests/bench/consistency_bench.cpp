// Counts how often the measures of style speak where the truth is known, as one JSON array of rows.
//   consistency_bench made FIRST_SEED COUNT
//   consistency_bench painted|pixel SHEET.json...   one character each, of two animations or more
//   consistency_bench pictures PICTURE...    says what is measured on each
//   consistency_bench board PROJECT   times a board of 100 animations

#include "core/formats/sheet_reader.h"
#include "core/ops/board.h"
#include "core/ops/saved_project.h"
#include "core/pixel/palette/making.h"
#include "core/sprite/consistency/small_view.h"
#include "tests/board/lit_figure.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cstdio>
#include <ctime>

using namespace cw;
using namespace cw::test;

namespace {

using Aspect = Stray::Aspect;
using Role = Specimen::Role;

QJsonArray rows;

/// `trial` is flagged if the first of the specimens strays in the aspect.
void record(const QString& art, const QString& trial, const QString& subject, Aspect aspect,
            const QList<Specimen>& specimens, const StyleRules& rules = {}) {
    const QList<Stray> strays =
        (aspect == Aspect::Small ? troublesWhenSmall(specimens, Job()) : straysAmong(specimens, rules, Job())).first();
    const auto found = std::ranges::find(strays, aspect, &Stray::aspect);
    rows.append(QJsonObject{{"art", art},
                            {"trial", trial},
                            {"subject", subject},
                            {"flagged", found != strays.end()},
                            {"text", found == strays.end() ? QString() : found->text}});
}

Specimen owned(Specimen specimen, const QString& owner) {
    specimen.owner = owner;
    return specimen;
}

void tryMade(const Portrayal& model, const QString& art) {
    const auto with = [&](auto member, auto value, Portrayal portrayal) {
        portrayal.*member = value;
        return portrayal;
    };
    const auto walk = [](const Portrayal& portrayal) {
        return owned(specimenOf(litWalk(portrayal)), QString::number(portrayal.seed));
    };
    const auto trial = [&](const char* name, Aspect aspect, const Portrayal& portrayal, const QList<Specimen>& others,
                           const StyleRules& rules = {}) {
        record(art, name, QString::number(model.seed), aspect, QList{walk(portrayal)} + others, rules);
    };
    const Portrayal regraded = with(&Portrayal::vividness, 1.15, with(&Portrayal::brightness, 0.93, model));
    const QList still{owned(specimenOf(litFigure(model), Role::Still), QString::number(model.seed))};
    trial("sound: regraded, against its still", Aspect::Palette, regraded, still);
    trial("fault: coat 40° off, against its still", Aspect::Palette, with(&Portrayal::coatTurn, 40, model), still);
    trial("fault: coat 90° off, against its still", Aspect::Palette, with(&Portrayal::coatTurn, 90, model), still);
    const StyleRules palette{.palette = coloursOf(model)};
    trial("sound: against the palette", Aspect::Palette, model.isPixelArt ? model : regraded, {}, palette);
    trial("fault: coat 90° off, against the palette", Aspect::Palette, with(&Portrayal::coatTurn, 90, model), {},
          palette);

    QList<Specimen> cast;
    for (int other = 1; other <= 3; ++other)
        cast.append(walk(with(&Portrayal::seed, model.seed + 10000 * other, model)));
    trial("sound: colours among a cast", Aspect::Palette, model, cast);
    trial("fault: 2.5 times as vivid as the cast", Aspect::Palette, with(&Portrayal::vividness, 2.5, model), cast);
    trial("sound: outline like the cast's", Aspect::Outline, model, cast);
    trial(model.outline ? "fault: no outline, unlike the cast" : "fault: an outline, unlike the cast", Aspect::Outline,
          with(&Portrayal::outline, model.outline ? 0 : 1, model), cast);
    if (model.outline)
        trial("fault: outline 3 px, the cast's 1", Aspect::Outline, with(&Portrayal::outline, 3, model), cast);
    if (model.isPixelArt)
        trial(model.outline ? "sound: outlined by the rule" : "fault: no outline, against the rule", Aspect::Outline,
              model, {}, {.isPixelArt = true, .outline = "dark"});

    const StyleRules light{.towardsLight = {-1, -1}, .statesLight = true};
    trial("sound: lit as the bible says", Aspect::Light, model, {}, light);
    trial("sound: lit from above", Aspect::Light, with(&Portrayal::lightX, 0, model), {}, light);
    trial("sound: flat colours", Aspect::Light, with(&Portrayal::isFlat, true, model), {}, light);
    trial("fault: lit from the other side than the bible's", Aspect::Light, with(&Portrayal::lightX, 1, model), {},
          light);
    trial("fault: lit from the other side than the cast", Aspect::Light, with(&Portrayal::lightX, 1, model), cast);
    trial("sound: at 16 px", Aspect::Small, model, cast);
}

template <class Change> Animation withEach(Animation animation, Change change) {
    for (Cell& cell : animation.cells) {
        const QImage given = cell.picture;
        for (int y = 0; y < given.height(); ++y)
            for (int x = 0; x < given.width(); ++x) cell.picture.setPixel(x, y, change(given, QPoint(x, y)));
    }
    return animation;
}

Animation withHueTurned(const Animation& animation, double degrees) {
    const auto cosine = float(std::cos(degrees * std::numbers::pi / 180)),
               sine = float(std::sin(degrees * std::numbers::pi / 180));
    return withEach(animation, [&](const QImage& picture, QPoint at) {
        const Oklab colour = toOklab(picture.pixel(at));
        return toRgb({colour.l, cosine * colour.a - sine * colour.b, sine * colour.a + cosine * colour.b}) &
               (picture.pixel(at) | RGB_MASK);
    });
}

/// Without the outermost px, and so without a drawn outline.
Animation peeled(const Animation& animation) {
    constexpr int depth = 2;  // px
    return withEach(animation, [](const QImage& picture, QPoint at) {
        for (int y = -depth; y <= depth; ++y)
            for (int x = -depth; x <= depth; ++x)
                if (const QPoint near = at + QPoint(x, y); !picture.valid(near) || qAlpha(picture.pixel(near)) < 128)
                    return QRgb(0);
        return picture.pixel(at);
    });
}

/// Each animation is held against the first frame of the next as its still, and against a palette of all the others.
void trySheet(const QString& path, const QString& art) {
    const MoveSet set = readSheet(path, Job()).set;
    for (qsizetype index = 0; index < set.size(); ++index) {
        const Animation& own = set[index];
        QList<QImage> others;
        for (qsizetype step = 1; step < set.size(); ++step)
            others.append(set[(index + step) % set.size()].cells[0].picture);
        const Specimen still = specimenOf(others.first(), Role::Still), sound = specimenOf(own),
                       turned = specimenOf(withHueTurned(own, 90));
        record(art, "sound: against its still", own.name, Aspect::Palette, {sound, still});
        record(art, "fault: hues 40° off, against its still", own.name, Aspect::Palette,
               {specimenOf(withHueTurned(own, 40)), still});
        record(art, "fault: hues 90° off, against its still", own.name, Aspect::Palette, {turned, still});
        record(art, "sound: at 16 px", own.name, Aspect::Small, {sound});
        const Specimen character = specimenOf(others.first(), Role::Character);
        record(art, "sound: outline, against its character reference", own.name, Aspect::Outline, {sound, character});
        if (styleInWords(sound).contains("outlined"))
            record(art, "fault: outline peeled off, against its character reference", own.name, Aspect::Outline,
                   {specimenOf(peeled(own)), character});
        record(art, "sound: light, against its lighting reference", own.name, Aspect::Light,
               {sound, specimenOf(others.first(), Role::Lighting)});
        if (art == "painted") {
            const StyleRules palette{.palette = makePalette(others, 16, {}, Job())};
            record(art, "sound: against a palette of 16", own.name, Aspect::Palette, {sound}, palette);
            record(art, "fault: hues 90° off, against a palette of 16", own.name, Aspect::Palette, {turned}, palette);
        }
        rows.append(QJsonObject{{"art", art}, {"subject", own.name}, {"style", styleInWords(sound)}});
    }
}

/// CPU seconds for a board of 100 animations, which are the project's own over and over.
void timeBoard(const QString& path) {
    constexpr int wanted = 100;
    const QList<SetPlan> plans = readSavedProject(path).plans;
    BoardPlan plan{plans.first()};
    for (int count = 0; count < wanted;) {
        SetPlan& set = plan.sets.emplace_back(plans[plan.sets.size() % plans.size()]);
        set.character.id = QString::number(count);
        set.items = set.items.mid(0, wanted - count);
        for (SheetItem& item : set.items) item.entry.id = QString::number(count++);
    }
    Renderer renderer;
    std::ignore = BoardMaker().make(plan, renderer, Job());
    BoardMaker maker;
    const auto time = [&](const char* step) {
        const std::clock_t start = std::clock();
        const qsizetype exhibits = maker.make(plan, renderer, Job()).exhibits.size();
        rows.append(QJsonObject{
            {"step", step}, {"exhibits", exhibits}, {"seconds", double(std::clock() - start) / CLOCKS_PER_SEC}});
    };
    time("First, from frames that are drawn already");
    plan.sets[0].items[0].entry.recipe.picks[0].nudge += {1, 0};
    time("After an edit");
}

}  // namespace

int main(int count, char** words) {
    const QCoreApplication application(count, words);
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    const QString mode = arguments.value(0);
    if (mode == "made") {
        const int first = arguments.value(1).toInt();
        for (int seed = first; seed < first + arguments.value(2).toInt(); ++seed) {
            tryMade({.seed = seed, .height = 64 + seed % 3 * 32, .outline = seed % 2}, "painted");
            tryMade({.seed = seed, .height = 24 + seed % 3 * 16, .isPixelArt = true, .outline = seed % 2}, "pixel");
        }
    } else if (mode == "painted" || mode == "pixel") {
        for (const QString& path : arguments.mid(1)) trySheet(path, mode);
    } else if (mode == "board") {
        timeBoard(arguments.value(1));
    } else {
        for (const QString& path : arguments.mid(1)) {
            const Specimen specimen = specimenOf(QImage(path).convertToFormat(QImage::Format_ARGB32), Role::Still);
            rows.append(QJsonObject{{"subject", path}, {"style", styleInWords(specimen)}});
            record({}, "sound: at 16 px", path, Aspect::Small, {specimen});
        }
    }
    std::puts(QJsonDocument(rows).toJson().constData());
}
