#pragma once

#include "core/ops/remote/ticket.h"
#include "core/ops/remote/tools.h"

#include <QHash>
#include <QQueue>
#include <QThreadPool>

namespace cw::ops {

struct CounterOptions {
    double budget = -1;  ///< US dollars for all calls together; below 0, the tools that cost money are off

    static const Fields<CounterOptions>& fields();
};

/// Takes other programs' calls, and runs them as jobs in one folder. Any thread may call it.
class Counter {
public:
    static constexpr int mostOpen = 1000;  ///< jobs that wait or run
    static constexpr int mostKept = 2000;  ///< of all jobs; each holds a KiB or two

    /// Makes `folder` the working one, and fences the whole process in there. Throws Error.
    Counter(const QString& folder, const CounterOptions& options);
    /// Cancels what has not ended, and waits for it.
    ~Counter();
    Q_DISABLE_COPY_MOVE(Counter)

    /// Its real path.
    [[nodiscard]] const QString& folder() const { return m_folder; }
    /// Those that are on.
    [[nodiscard]] QList<const Tool*> tools() const;
    /// Each of these throws Rebuff.
    [[nodiscard]] const Tool& tool(const QString& name) const;
    /// A call that repeats a key gets the job of the first, unless that was cancelled or stopped by an error.
    [[nodiscard]] std::shared_ptr<Ticket> submit(const Tool& tool, const QJsonObject& arguments);
    [[nodiscard]] std::shared_ptr<Ticket> ticket(const QString& id) const;
    /// Oldest first.
    [[nodiscard]] QList<std::shared_ptr<Ticket>> tickets() const;
    /// Also those that come later.
    void cancelAll();

private:
    struct Keyed {
        QString key{};
        QString call{};  ///< a hash of the tool and the arguments
    };
    [[nodiscard]] std::shared_ptr<Ticket> earlierCall(const Keyed& keyed);
    void keep(const std::shared_ptr<Ticket>& ticket);
    void run(Ticket& ticket, Request request, const Keyed& keyed);

    QString m_folder;
    std::vector<Tool> m_tools = allTools();
    bool m_maySpend;
    Allowance m_allowance;  // only m_projectLane's one thread touches it

    mutable std::mutex m_mutex;
    QQueue<std::shared_ptr<Ticket>> m_tickets;
    QHash<QString, std::shared_ptr<Ticket>> m_byId;
    QHash<QString, std::pair<QString, std::shared_ptr<Ticket>>> m_openKeys;  // each with its call
    int m_open = 0;
    bool m_isClosing = false;
    QThreadPool m_fileLane, m_projectLane;
};

}  // namespace cw::ops
