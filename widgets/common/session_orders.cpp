#include "widgets/common/session.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"

namespace cw {

Accounts& Session::accounts() const {
    return *m_accounts;
}

OrderQueue& Session::orders() const {
    return *m_orders;
}

void Session::attachOrders() {
    m_orders->attach(store());
}

void Session::followOrders() {
    connect(m_orders.get(), &OrderQueue::letGo, this, &Session::stateChanged);  // it may be one to recover
    connect(m_orders.get(), &OrderQueue::stored, this, [this] {
        m_assets = store()->assets().list();
        m_hasNewResults = true;
    });
    // Many results may arrive in a second, and the library is rebuilt for each assetsChanged().
    connect(m_orders.get(), &OrderQueue::ended, this, [this] {
        if (std::exchange(m_hasNewResults, false)) refreshAssets();
    });
    connect(m_orders.get(), &OrderQueue::changed, this, [this] {
        const bool hasOrders = !m_orders->orders().isEmpty();
        if (std::exchange(m_hadOrders, hasOrders) != hasOrders) emit stateChanged();
    });
}

}  // namespace cw
