#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"
#include "core/ops/loop_option.h"
#include "core/sprite/matte/matte.h"

#include <QStringList>

#include <memory>

namespace cw {

struct SpritifyOptions {
    QString name{};  ///< empty: the first input's stem
    int frames = 0;
    double fps = 0;
    int height = 128;
    QString loop = "auto";  ///< see LoopRequest
    CutoutOptions cutout{};

    static const Fields<SpritifyOptions>& fields();
};

struct Study;

/// One clip as an animation.
struct Cut {
    QString source;  ///< the clip's path
    Animation animation;
    Action action;             ///< what was cut
    QList<Action> candidates;  ///< all that the clip offers, best first
    QStringList notes;         ///< translated sentences on what the artist should know, such as cut-off frames
};

struct SheetFiles {
    QString image, json;  ///< paths
};

struct SpritifyResult {
    SheetFiles files;
    QList<Cut> cuts;  ///< one for each input
};

/// Reads and analyses a clip. This is the slow step; cutting a study again is quick.
[[nodiscard]] std::shared_ptr<const Study> studyClip(const QString& path, const Job& job);

/// Cuts the action that `options.loop` asks for. The animation is named by the clip's stem.
[[nodiscard]] Cut cutClip(const std::shared_ptr<const Study>& study, const SpritifyOptions& options, const Job& job);

/// The paths that writeSheet() writes.
[[nodiscard]] SheetFiles sheetFiles(const QString& folder, const QString& name);

/// Writes NAME.png and NAME.json, both or neither, and makes the folder if need be.
SheetFiles writeSheet(const QList<Cut>& cuts, const QString& folder, const QString& name, const Job& job);

/// The whole job: the three steps above, with one animation for each input.
SpritifyResult spritify(const QStringList& inputs, const QString& folder, const SpritifyOptions& options,
                        const Job& job);

}  // namespace cw
