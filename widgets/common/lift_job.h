#pragma once

#include "core/ops/lift/lift_asset.h"
#include "widgets/common/session.h"

namespace cw {

/// Lifts a picture as a job, in an untitled project if there is none. `then` gets the id of the mesh's asset.
inline void startLift(Session& session, const LiftWish& wish, const std::function<void(const QString&)>& then) {
    if (session.isOpening()) session.waitForWrites();  // it is meant for the project that is on its way
    if (!session.hasProject()) session.createUntitled();
    if (const std::optional<Error> refusal = session.store()->whyReadOnly()) return session.report(*refusal);
    const auto work = [store = session.store(), wish](const Job& job) { return addLifted(*store, wish, job); };
    const auto done = [&session, then](const Asset& asset) {
        session.refreshAssets();
        then(asset.id);
    };
    session.jobs().add(QObject::tr("Lift %1").arg(wish.name), work, done, AtExit::Cancel);
}

}  // namespace cw
