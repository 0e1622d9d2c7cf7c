#include "core/recipe/study.h"

#include <QObject>

namespace cw {
namespace {

const Survey& afterReading(const Survey& survey, const Job& job) {
    job.part(1, 1).beginStage("find", QObject::tr("Finding the action"));
    return survey;
}

}  // namespace

Study::Study(const QString& path, const Job& job)
    : clip(path), survey(clip, job), footage(clip, afterReading(survey, job)), candidates(findCandidates(footage)) {}

}  // namespace cw
