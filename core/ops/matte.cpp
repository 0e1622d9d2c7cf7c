#include "core/ops/matte.h"

#include "core/base/error.h"
#include "core/base/output_batch.h"
#include "core/base/size_limits.h"
#include "core/media/png.h"
#include "core/sprite/survey.h"

#include <QDir>

namespace cw {

const Fields<MatteOptions>& MatteOptions::fields() {
    static const Fields<MatteOptions> fields{
        {&MatteOptions::every,
         {"every", "N", QT_TRANSLATE_NOOP("Options", "Write only every Nth frame"), 1, limits::clipFrames}},
    };
    return fields;
}

MatteResult matte(const QString& input, const QString& folder, const MatteOptions& options, const Job& job) {
    constexpr double surveyShare = 0.25;  // of the time
    job.beginStage("read", QObject::tr("Reading the clip"));
    const Clip clip(input);
    if (QFileInfo(folder).isDir() &&
        (QFileInfo(folder) == QFileInfo(input) || QFileInfo(QDir(folder).filePath("0000.png")) == QFileInfo(input)))
        throw Error(QDir::toNativeSeparators(folder),
                    QObject::tr("The cut-outs would replace the pictures that they are made from."),
                    QObject::tr("Choose another folder."));
    OutputBatch batch(folder);
    const Survey survey(clip, job.part(0, surveyShare));

    job.beginStage("matte", QObject::tr("Cutting out"));
    std::vector<int> numbers;
    for (int number = 0; number < clip.frameCount(); number += options.every) numbers.push_back(number);
    clip.forEachFrame(numbers, job.part(surveyShare, 1), [&](int place, const Frame& frame) {
        const Patch cutout = survey.cutOut(numbers[place], frame, options.cutout);
        batch.add(QString("%1.png").arg(numbers[place], 4, 10, QChar('0')),
                  encodePng(cutout.picture, cutout.place, frame.size(), PngEffort::Fast));
    });
    batch.commit();
    return {int(numbers.size()), clip.size()};
}

}  // namespace cw
