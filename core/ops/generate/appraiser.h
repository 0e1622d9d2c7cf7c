#pragma once

#include "core/generate/queue/order.h"
#include "core/ops/generate/appraisal.h"

#include <memory>

namespace cw {

class Store;
struct Project;

/// For the clip `assetId`, which came of `order`; that is null for one that was imported.
[[nodiscard]] Contender contenderOf(const QString& assetId, const Order* order, const Project& project,
                                    const Store& store);

/// Judges clips one after another on another thread, and remembers. All members belong to the thread that made it.
class Appraiser : public QObject {
    Q_OBJECT
public:
    Appraiser();
    ~Appraiser() override;

    /// Stops work, and keeps appraisals in `cacheFolder` from now on, unless that is empty. What is known of a
    /// project's clips holds if it has only moved. appraised() comes for each that was waiting, which must be asked for
    /// again.
    void reset(const QString& cacheFolder);
    /// Null until appraised(), which this brings about. It never waits.
    [[nodiscard]] std::shared_ptr<const Appraisal> of(const Contender& contender);
    /// These, in this order, go before any others that are waiting, and keep their whole previews. Past a bound on
    /// memory, those of others are cut down to one cell.
    void hurry(const QList<Contender>& contenders);
    /// Forgets those that could not be cut, for when a lost file is back.
    void retry();
    [[nodiscard]] bool isBusy() const;

signals:
    void appraised(const QString& path);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
