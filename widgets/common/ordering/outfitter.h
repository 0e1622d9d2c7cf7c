#pragma once

#include "core/base/job.h"
#include "core/generate/accounts.h"
#include "core/generate/catalogue/catalogue.h"
#include "core/generate/queue/order.h"

class QWidget;

namespace cw {

class Session;
class Store;

/// Makes the drafts of one click, on another thread, with whatever pictures they need put in the store.
using Drafting = std::function<QList<Draft>(Store& store, const Job& job)>;

/// The window's one way to spend money: the catalogue, the artist's choice among it, and the questions that come first.
class Outfitter : public QObject {
    Q_OBJECT
public:
    /// Questions are asked over `window`.
    Outfitter(Session& session, QWidget& window);

    [[nodiscard]] Session& session() const { return m_session; }
    /// It is read when first asked for, and again when the artist's file changes.
    [[nodiscard]] const Catalogue& catalogue();
    void reloadCatalogue();

    /// Prepares, says what leaves the machine if that has not been said, and places the orders. A missing key or a
    /// budget that is too small is put to the artist. `placed` gets the ids, and is not called if nothing was placed.
    void order(const QString& title, const Drafting& drafting,
               const std::function<void(const QStringList&)>& placed = {});
    /// The same questions, for work that will place its own orders with these providers.
    void clear(const QStringList& providers, bool sendsFiles, const std::function<void()>& then);
    /// An order is being prepared or asked about, so another click must not make a second.
    [[nodiscard]] bool isOrdering() const { return m_isOrdering; }

signals:
    /// The catalogue, the accounts or isOrdering().
    void changed();
    /// The artist wants to see the keys in Preferences.
    void accountsWanted();

private:
    Session& m_session;
    QWidget& m_window;
    std::optional<Catalogue> m_catalogue;
    bool m_isOrdering = false;
};

}  // namespace cw
