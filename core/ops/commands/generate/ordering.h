#pragma once

#include "core/ops/commands/command.h"
#include "core/ops/generate/errand.h"

/// What the verbs of `generate` share.
namespace cw::ops {

inline const Parameter projectFlag{"project", "DIR", QT_TRANSLATE_NOOP("Options", "The project's folder")};
inline const Parameter settingFlag =
    Parameter("set", "KEY=VALUE",
              QT_TRANSLATE_NOOP("Options", "A value for one of the model's own controls; give it once for each"))
        .repeated();

/// A verb with --project, the flags of `tables` and those of ErrandOptions.
[[nodiscard]] Command orderingVerb(const QString& word, const QString& summary,
                                   const std::vector<std::vector<Parameter>>& tables,
                                   const std::function<Report(const Request&, const Job&)>& run);
/// Its value. Throws UsageError if it has none.
QString requireFlag(const Request& request, const QString& flag);

/// Those that have not left the machine, and may yet.
[[nodiscard]] QList<Order> unsentIn(ProjectErrand& errand);
/// To the project that the flags name. What it has to tell goes to the caller. A visit that may spend also sends the
/// project's earlier orders, so it throws Error unless the request's allowance covers those.
[[nodiscard]] std::shared_ptr<ProjectErrand> errandFor(const Request& request, ProjectErrand::Access access);
/// The same for two runs of one command: its verb and flags, with the content of each FILE in place of its path.
[[nodiscard]] QByteArray identityOf(const Request& request);

/// Lists `orders`, and has failed if any of them has no result.
[[nodiscard]] Report reportOn(ProjectErrand& errand, const QList<Order>& orders);
/// The same for a run, which it closes once it has been printed.
[[nodiscard]] Report reportOn(const std::shared_ptr<ProjectErrand>& errand, const Reckoning& reckoning,
                              const Request& request);
/// All of a verb that only places drafts. `drafting` is not called if an earlier run is taken up.
[[nodiscard]] Report runOrders(const Request& request, const Job& job,
                               const std::function<QList<Draft>(ProjectErrand&, const Job&)>& drafting);

}  // namespace cw::ops
