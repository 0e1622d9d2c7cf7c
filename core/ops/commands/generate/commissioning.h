#pragma once

#include "core/ops/commands/generate/ordering.h"
#include "core/ops/generate/commission.h"
#include "core/sprite/direction.h"

/// What the verbs that are about a character share, and those verbs.
namespace cw::ops {

inline const Parameter characterFlag{"character", "NAME",
                                     QT_TRANSLATE_NOOP("Options", "Needed if the project has several")};
inline const Parameter bibleFlag{"bible", "",
                                 QT_TRANSLATE_NOOP("Options", "Give it to the style bible, for all characters")};

using Commissioned =
    std::function<Report(const Request&, const std::shared_ptr<ProjectErrand>&, Commission&, const Job&)>;

struct CharacterVerb {
    QString word, summary;
    QString input{}, inputHelp{};
    std::vector<std::vector<Parameter>> tables{};
    QStringList needed{};
    bool mayBegin = false;  ///< the project and the character are made if need be
    bool orders = true;
    Commissioned run{};
};

[[nodiscard]] Command commandOf(const CharacterVerb& verb);
/// Throws UsageError.
[[nodiscard]] Direction directionIn(const QString& word, const char* flag);
/// The fields' flags, without those named.
template <class Options>
[[nodiscard]] std::vector<Parameter> flagsOf(const Fields<Options>& fields, const QStringList& without = {}) {
    std::vector<Parameter> flags;
    for (const Field<Options>& field : fields)
        if (!without.contains(field.info.key)) flags.emplace_back(field);
    return flags;
}
/// Request::over() for some of a struct's fields.
template <class Options>
void takeFlags(Options& options, const Fields<Options>& fields, const Request& request,
               const QStringList& without = {}) {
    for (const Field<Options>& field : fields)
        if (request.flags.isSet(field.info.key) && !without.contains(field.info.key))
            setField(options, field, request.flags.value(field.info.key));
}

[[nodiscard]] std::vector<Command> pictureVerbs();
[[nodiscard]] std::vector<Command> clipVerbs();
[[nodiscard]] std::vector<Command> mendingVerbs();

}  // namespace cw::ops
