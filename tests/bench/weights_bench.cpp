// weights_bench TRIANGLES: binds and paints a made figure with split seams, and prints each step's milliseconds.
#include "core/base/memory.h"
#include "core/rig/bones/anatomy.h"
#include "core/rig/weights/binder.h"
#include "core/rig/weights/weight_brush.h"
#include "tests/support/meshes/made_humanoid.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cstdio>

namespace {

/// The median over `rounds` calls of `work(round)`.
template <class Work> double millisecondsFor(int rounds, Work work) {
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        QElapsedTimer timer;
        timer.start();
        work(round);
        times.push_back(double(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace

int main(int count, char** words) {
    using namespace cw;
    using Tool = WeightStroke::Tool;
    keepHeapWarm();
    if (count < 2) return 2;
    const Job job;
    const test::MadeHumanoid made = test::makeHumanoid(
        {.armDrop = test::aPose}, {.triangles = QByteArray(words[1]).toInt(), .hasSplitSeams = true});
    const Skeleton skeleton = skeletonOf({BodyPlan::Humanoid, made.joints}, Solid(made.mesh, job));
    QJsonObject result{{"triangles", made.mesh.triangles.size()}};

    Skin skin;
    result["first"] = millisecondsFor(3, [&](int) { skin = Binder(made.mesh, job).solve(skeleton, job); });
    const Binder binder(made.mesh, job);
    result["again"] = millisecondsFor(5, [&](int) { skin = binder.solve(skeleton, job); });

    const WeightBrush brush(made.mesh, job);
    constexpr int dabs = 41;
    constexpr float radius = 0.1F;  // m
    const QVector3D hip = made.joints["left_hip"] + QVector3D(0, 0, 0.07F), knee = made.joints["left_knee"];
    for (const auto& [key, tool] : {std::pair("add", Tool::Add), {"smooth", Tool::Smooth}}) {
        WeightStroke stroke{tool, "Hips", radius, 0.5F, true};
        result[key] = millisecondsFor(dabs, [&](int dab) {
            stroke.path.append(hip + (knee - hip) * float(dab) / dabs);
            brush.lay(skin, skeleton, stroke, dab);
        });
    }
    result["copy"] = millisecondsFor(3, [&](int) { brush.lay(skin, skeleton, {.tool = Tool::CopyToRight}); });
    std::puts(QJsonDocument(result).toJson(QJsonDocument::Compact).constData());
}
