#include "app/cli/generate/verbs.h"

#include "app/cli/generate/commissioning.h"
#include "app/cli/generate/queue_verbs.h"
#include "app/cli/generate/score_verb.h"
#include "core/ops/generate/errand_plain.h"

namespace cw::cli {
namespace {

const std::vector<FieldInfo> repeatable{
    {"reference", "FILE", QT_TRANSLATE_NOOP("Options", "A picture to keep to; give it once for each")},
    {"set", "KEY=VALUE",
     QT_TRANSLATE_NOOP("Options", "A value for one of the model's own controls; give it once for each")},
};

Report runPlain(Medium medium, const Request& request, const Job& job) {
    auto options = request.over<PlainOptions>();
    options.references = request.flags.values("reference");
    options.settings = request.flags.values("set");
    requireFlag(request, "model");
    return runOrders(request, job, [&](ProjectErrand& errand, const Job& part) {
        const Model model = modelFor(errand, options.model, medium, part);
        return seededDrafts(model, plainWish(errand, model, options, part), options.count);
    });
}

Command plainVerb(Medium medium, const QString& summary) {
    return orderingVerb(wordOf(medium), summary, {fieldsOf<PlainOptions>(), repeatable},
                        [medium](const Request& request, const Job& job) { return runPlain(medium, request, job); });
}

std::vector<Command> plainAndQueueVerbs() {
    const QString ids = QObject::tr("Orders, by the start of their ids; all if none is given");
    const auto none = Command::Out::None;
    return {
        plainVerb(Medium::Image, QObject::tr("Pictures, from --model ID --prompt TEXT [--image FILE] [--count N]")),
        plainVerb(Medium::Video, QObject::tr("Clips, likewise; one that starts from a picture loops")),
        plainVerb(Medium::Mesh, QObject::tr("3D meshes")),
        plainVerb(Medium::Motion, QObject::tr("Motions for a skeleton")),
        plainVerb(Medium::Sound, QObject::tr("Sounds")),
        plainVerb(Medium::Text, QObject::tr("Text from a chat model")),
        {"generate jobs",
         QObject::tr("List a project's orders and what they have cost"),
         {},
         {},
         none,
         {projectFlag},
         runJobs},
        {"generate resume",
         QObject::tr("Carry on open and paused orders, and fetch again what was not delivered"),
         "[ID]...",
         ids,
         none,
         {projectFlag},
         runResume},
        {"generate cancel", QObject::tr("Cancel open orders"), "[ID]...", ids, none, {projectFlag}, runCancel},
        {"generate models",
         QObject::tr("List the catalogue, or one model's controls"),
         "[WORD]",
         QObject::tr("A medium, a model's id, or a part of a name"),
         none,
         {},
         runModels},
    };
}

}  // namespace

std::vector<Command> generateVerbs() {
    std::vector<Command> verbs;
    for (const std::vector<Command>& group :
         {pictureVerbs(), clipVerbs(), {scoreVerb()}, mendingVerbs(), plainAndQueueVerbs()})
        verbs.insert(verbs.end(), group.begin(), group.end());
    return verbs;
}

}  // namespace cw::cli
