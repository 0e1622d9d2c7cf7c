#include "core/ops/commands/generate/commissioning.h"

namespace cw::ops {

Command commandOf(const CharacterVerb& verb) {
    const auto run = [verb](const Request& request, const Job& job) {
        const auto errand =
            errandFor(request, verb.mayBegin ? ProjectErrand::Access::Make : ProjectErrand::Access::Write);
        Naming naming{request.flags.value(characterFlag.key)};
        if (verb.orders) naming = {naming.character, request.flags.values("model"), request.flags.values("set")};
        naming.isForAll = request.flags.isSet(bibleFlag.key);
        Commission commission(*errand, naming, verb.mayBegin);
        return verb.run(request, errand, commission, job);
    };
    std::vector<std::vector<Parameter>> tables{{characterFlag}};
    tables.insert(tables.end(), verb.tables.begin(), verb.tables.end());
    Command command{"generate " + verb.word, verb.summary, {}, {}, Command::Out::None, {projectFlag}, run};
    command.effect = Command::Effect::OnProject;
    if (verb.orders) {
        tables.push_back(
            {Parameter("model", "ID",
                       QT_TRANSLATE_NOOP(
                           "Options", "By default the one chosen in the studio, or the first that you have a key for"))
                 .repeated(),
             settingFlag});
        command = orderingVerb(verb.word, verb.summary, tables, run);
    } else {
        for (const std::vector<Parameter>& table : tables)
            command.fields.insert(command.fields.end(), table.begin(), table.end());
    }
    command.needed = verb.needed;
    command.input = verb.input;
    command.inputHelp = verb.inputHelp;
    return command;
}

Direction directionIn(const QString& word, const char* flag) {
    if (const std::optional<Direction> direction = directionNamed(word.trimmed())) return *direction;
    throw UsageError(flag, QObject::tr("\"%1\" is no direction.").arg(word),
                     QObject::tr("Give e, ne, n, nw, w, sw, s or se."));
}

}  // namespace cw::ops
