#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"
#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/project/project.h"

#include <QSet>

namespace cw {

class Store;

/// What any command that may spend money takes.
struct ErrandOptions {
    double budget = -1;  ///< US dollars, in place of the project's for this run
    bool isDryRun = false;
    bool again = false;
    double* allowance = nullptr;  ///< if not null, the most dollars that the visit may add; it takes off what it does

    static const Fields<ErrandOptions>& fields();
};

/// What has come of a run's orders.
struct Reckoning {
    QList<Order> orders{};    ///< on a dry run, those that would be placed, with no ids
    bool wasTakenUp = false;  ///< they are an earlier run's
};

/// One visit to a project by a program with no window. It blocks, and runs this thread's events while it waits.
/// A visit that neither orders nor saves leaves the disk as it found it.
class ProjectErrand {
public:
    enum class Access : std::uint8_t { Read, Write, Make };
    /// May put pictures in store().
    using Drafting = std::function<QList<Draft>(const Job&)>;
    /// Gets what the artist should hear at once, a sentence at a time.
    using Teller = std::function<void(const QString&)>;

    /// Throws Error if there is no project, or if it is to be written and cannot be.
    ProjectErrand(const QString& folder, Access access, ErrandOptions options, Teller tell);
    /// Waits for the answers to submits that are on the wire.
    ~ProjectErrand();
    Q_DISABLE_COPY_MOVE(ProjectErrand)

    [[nodiscard]] const std::shared_ptr<Store>& store() const { return m_store; }
    [[nodiscard]] const Project& project() const { return m_project; }
    /// Does nothing on a dry run but change project().
    void save(const Project& project);
    [[nodiscard]] OrderQueue& orders() { return *m_orders; }
    [[nodiscard]] Accounts& accounts() { return m_accounts; }
    /// It asks the keychain only if the environment has no key.
    [[nodiscard]] bool isReady(const QString& provider);
    [[nodiscard]] double budget() const;
    [[nodiscard]] bool isDryRun() const { return m_options.isDryRun; }
    [[nodiscard]] bool isAgain() const { return m_options.again; }
    /// Says that pictures leave the machine, if they do.
    void tellOfUploads(const QString& provider) const;
    void tell(const QString& sentence) const { m_tell(sentence); }

    /// Takes up the open run that has this `identity`, or else drafts and places a new one; then waits. A run is open
    /// until markReported() has found nothing in it that may yet be delivered or billed.
    Reckoning run(const QByteArray& identity, const Drafting& drafting, const Job& job);
    /// Says what they will cost and where they go, and places them. Throws Error.
    QStringList place(const QList<Draft>& drafts);
    /// Until none of the project's orders is on its way. A cancel becomes an Error that says how to go on.
    void wait(const Job& job);
    /// The artist has been told what run() returned.
    void markReported();

private:
    [[nodiscard]] QString openRun(const QString& key) const;
    [[nodiscard]] QList<Order> ordersOfRun() const;
    void takeUp(const Job& job);
    void announce(const QList<Draft>& drafts);

    ErrandOptions m_options;
    Teller m_tell;
    std::optional<QStringList> m_made;  // the folders that were made for a new project
    std::shared_ptr<Store> m_store;
    Project m_project;
    QSet<QString> m_foundAssets;
    bool m_hasSaved = false;
    QString m_run;
    qsizetype m_foundOrders = 0;
    Accounts m_accounts;
    std::unique_ptr<OrderQueue> m_orders;
};

}  // namespace cw
