#include "app/cli/command.h"

#include "core/formats/sheet_json.h"
#include "core/ops/matte.h"
#include "core/ops/slice.h"
#include "core/ops/spritify.h"

#include <QDir>
#include <QJsonArray>

namespace cw::cli {
namespace {

template <class Options> std::vector<FieldInfo> fieldsOf() {
    std::vector<FieldInfo> infos;
    for (const Field<Options>& field : Options::fields()) infos.push_back(field.info);
    return infos;
}

template <class Options> Options optionsOf(const Request& request) {
    Options options;
    for (const Field<Options>& field : Options::fields())
        if (request.flags.isSet(field.info.key))
            setField(options, field, *field.info.placeholder ? request.flags.value(field.info.key) : QString());
    return options;
}

/// For options that hold the cut-out's, which have a table of their own.
template <class Options> std::vector<FieldInfo> fieldsWithCutout() {
    std::vector<FieldInfo> infos = fieldsOf<Options>();
    std::ranges::copy(fieldsOf<CutoutOptions>(), std::back_inserter(infos));
    return infos;
}

template <class Options> Options optionsWithCutout(const Request& request) {
    auto options = optionsOf<Options>(request);
    options.cutout = optionsOf<CutoutOptions>(request);
    return options;
}

Report reportOn(const SpritifyResult& result) {
    QJsonArray animations;
    QStringList lines;
    for (const Cut& cut : result.cuts) {
        QJsonArray candidates;
        QStringList others;
        for (const Action& action : cut.candidates) {
            candidates.append(loopOption(action));
            if (action != cut.action) others.append(loopOption(action));
        }
        QJsonObject record = animationRecord(cut.animation);
        record["frames"] = cut.animation.cells.size();
        record["loop"] = loopOption(cut.action);
        record["candidates"] = candidates;
        record["notes"] = QJsonArray::fromStringList(cut.notes);
        animations.append(record);

        constexpr int mostOthersShown = 6;
        lines.append(QObject::tr("%1: %2; poses: %3")
                         .arg(cut.animation.name, describe(cut.action), QString::number(cut.animation.cells.size())));
        for (const QString& note : cut.notes) lines.append("  " + note);
        if (!others.isEmpty())
            lines.append("  " +
                         QObject::tr("Other choices for --loop: %1").arg(others.mid(0, mostOthersShown).join(", ")));
    }
    lines.append(QObject::tr("Wrote %1 and %2")
                     .arg(QDir::toNativeSeparators(result.files.image), QDir::toNativeSeparators(result.files.json)));
    return {{{"image", result.files.image}, {"json", result.files.json}, {"animations", animations}}, lines};
}

Report runSpritify(const Request& request, const Job& job) {
    return reportOn(spritify(request.inputs, request.out, optionsWithCutout<SpritifyOptions>(request), job));
}

Report runSlice(const Request& request, const Job& job) {
    return reportOn(slice(request.inputs.first(), request.out, optionsWithCutout<SpritifyOptions>(request), job));
}

Report runMatte(const Request& request, const Job& job) {
    const MatteResult result =
        matte(request.inputs.first(), request.out, optionsWithCutout<MatteOptions>(request), job);
    return {{{"folder", request.out},
             {"frames", result.framesWritten},
             {"width", result.size.width()},
             {"height", result.size.height()}},
            {QObject::tr("Frames written to %1: %2")
                 .arg(QDir::toNativeSeparators(request.out), QString::number(result.framesWritten))}};
}

}  // namespace

std::vector<Command> commands() {
    return {
        {"spritify", QObject::tr("Turn clips into one transparent, steady, looping sprite sheet"), true,
         fieldsWithCutout<SpritifyOptions>(), runSpritify},
        {"matte", QObject::tr("Cut the character out of each frame, as full-size transparent PNGs"), false,
         fieldsWithCutout<MatteOptions>(), runMatte},
        {"slice", QObject::tr("Turn a ragged generated sheet into a clean one"), false,
         fieldsWithCutout<SpritifyOptions>(), runSlice},
    };
}

}  // namespace cw::cli
