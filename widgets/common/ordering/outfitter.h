#pragma once

#include "core/base/job.h"
#include "core/generate/accounts.h"
#include "core/generate/catalogue/catalogue.h"
#include "core/generate/queue/order.h"

class QFileSystemWatcher;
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
    /// It belongs to the session. Questions are asked over `window`.
    Outfitter(Session& session, QWidget& window);

    /// Null if the session has no window.
    [[nodiscard]] static Outfitter* of(const Session& session);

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
    using Placed = std::function<void(const QStringList&)>;

    void setOrdering(bool isOrdering);
    void watchCatalogue();
    void askForAccount(const Service& service, const std::function<void()>& then);
    void askToUpload(const Service& service, const std::function<void()>& then);
    void place(const QList<Draft>& drafts, const Placed& placed);
    /// `work`, unless another project has been opened by the time that it is called.
    [[nodiscard]] std::function<void()> inThisProject(const std::function<void()>& work);

    Session& m_session;
    QWidget& m_window;
    std::optional<Catalogue> m_catalogue;
    QFileSystemWatcher* m_watcher = nullptr;
    int m_job = 0;
    bool m_isOrdering = false;
};

}  // namespace cw
