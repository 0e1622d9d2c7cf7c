#include "core/base/memory.h"
#include "core/media/clip.h"
#include "core/render/puppet/figure/cut_figure.h"
#include "core/render/puppet/puppeteer.h"
#include "core/sprite/statistics.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>

/// Drags the left knee of the puppet in a picture while it walks, and prints as JSON how soon a preview of the given
/// height follows, in ms. It also gives how far the resting puppet is from the cut-out, in levels.
int main(int argc, char** argv) {
    using namespace cw;
    constexpr int steps = 15;
    keepHeapWarm();
    const QCoreApplication application(argc, argv);
    const QString path = QCoreApplication::arguments().value(1);
    const Job job;
    const FigureStudy study(cutFigureOut(Clip(path).frame(0).picture(), path, job));
    // Taken for a painting, since pixel art has less to draw.
    const Puppeteer puppeteer(study, false, job);
    PuppetRecipe recipe = study.propose(job).recipe;

    const PuppetAct rest = puppeteer.act(recipe, {PuppetMove::Kind::Rest}, job);
    const QImage &cutout = study.cutout(),
                 shown = onCanvas(rest.frame(0, rest.span, job), cutout.rect().translated(-rest.pivot.toPoint()));
    int worst = 0;
    for (int y = 0; y < cutout.height(); ++y)
        for (int x = 0; x < cutout.width(); ++x)
            for (const int shift : {0, 8, 16, 24})
                worst = std::max(worst, std::abs(int(qPremultiply(cutout.pixel(x, y)) >> shift & 255) -
                                                 int(qPremultiply(shown.pixel(x, y)) >> shift & 255)));

    const double height = QCoreApplication::arguments().value(2, "400").toDouble();
    std::vector<double> posed, first, cycle;
    for (int step = 0; step < steps; ++step) {
        recipe.markers["left_knee"] += QVector3D(step % 2 == 0 ? 2 : -1, 0, 0);
        QElapsedTimer clock;
        clock.start();
        const auto note = [&](std::vector<double>& times) { times.push_back(double(clock.nsecsElapsed()) / 1e6); };
        const PuppetAct act = puppeteer.act(recipe, {.name = "walk"}, job);
        note(posed);
        std::ignore = act.frame(0, height, job);
        note(first);
        std::ignore = act.frames(height, job);
        note(cycle);
    }
    const QJsonObject figures{
        {"rest", worst}, {"posed", median(posed)}, {"first", median(first)}, {"cycle", median(cycle)}};
    QTextStream(stdout) << QJsonDocument(figures).toJson(QJsonDocument::Compact) << '\n';
    return 0;
}
