#include "core/generate/choosing.h"

#include "core/generate/accounts.h"
#include "core/project/design.h"

namespace cw {

QList<Model> chosenAmong(const QList<Model>& offered, const QStringList& refs, const Accounts& accounts) {
    QList<Model> chosen;
    for (const QString& ref : refs)
        if (const auto found = std::ranges::find(offered, ref, &Model::ref); found != offered.end())
            chosen.append(*found);
    if (!chosen.isEmpty()) return chosen;
    const auto ready =
        std::ranges::find_if(offered, [&](const Model& model) { return accounts.isReady(model.provider); });
    return ready == offered.end() ? offered.mid(0, 1) : QList{*ready};
}

QJsonObject settingsOf(const Model& model, const Generating& generating) {
    const QJsonObject stored = generating.settings.value(model.ref());
    QJsonObject settings;
    for (const Control& control : model.controls)
        if (stored.contains(control.key)) settings.insert(control.key, stored[control.key]);
    return settings;
}

Cost totalOf(const QList<Cost>& costs) {
    Cost total;
    for (const Cost& cost : costs) total = {total.dollars + cost.dollars, total.isGuess || cost.isGuess};
    return total;
}

}  // namespace cw
