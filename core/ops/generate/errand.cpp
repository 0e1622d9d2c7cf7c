#include "core/ops/generate/errand.h"

#include "core/project/new_folder.h"
#include "core/project/recoverable.h"
#include "core/project/store.h"

#include <QDir>

namespace cw {
namespace {

// Whoever runs a command is waiting for it, and can run it again at no cost: about 16 s of trying.
constexpr Patience briefPatience{.tries = 7, .triesOffline = 7};

}  // namespace

const Fields<ErrandOptions>& ErrandOptions::fields() {
    static const Fields<ErrandOptions> table{
        {&ErrandOptions::budget,
         {"budget", "DOLLARS",
          QT_TRANSLATE_NOOP("Options",
                            "The most that the project may have cost after this run; by default its own budget"),
          0, largestBudget}},
        {&ErrandOptions::isDryRun,
         {"dry-run", "", QT_TRANSLATE_NOOP("Options", "Show what would be sent and its cost, and send nothing")}},
        {&ErrandOptions::again,
         {"again", "",
          QT_TRANSLATE_NOOP("Options", "Pay again for what the same command left unknown or could not fetch")}},
    };
    return table;
}

ProjectErrand::ProjectErrand(const QString& folder, Access access, ErrandOptions options, Teller tell)
    : m_options(options), m_tell(std::move(tell)), m_orders(std::make_unique<OrderQueue>(m_accounts, briefPatience)) {
    if (access == Access::Make && !isProject(folder)) m_made = makeProject(projectFolderOf(folder));
    m_store = std::make_shared<Store>(folder, access == Access::Read ? Opening::ToRead : Opening::Saved);
    if (const std::optional<Error> refusal = m_store->whyReadOnly(); refusal && access != Access::Read)
        throw Error(refusal->subject, refusal->cause,
                    QObject::tr("Close it wherever else it is open, or give another folder to --project."));
    if (const std::optional<Error> fault = m_store->journal().fault()) throw Error(*fault);
    m_project = m_store->contents().project;
    for (const Asset& asset : m_store->assets().list()) m_foundAssets.insert(asset.id);
    m_orders->attach(options.isDryRun ? std::make_shared<Store>(folder, Opening::ToRead) : m_store);
    m_foundOrders = m_orders->orders().size();
}

ProjectErrand::~ProjectErrand() {
    if (m_options.allowance) *m_options.allowance -= spendingOf(m_orders->orders().mid(m_foundOrders)).committed();
    m_orders.reset();
    if (m_hasSaved || m_store->whyReadOnly()) return;
    if (m_made && !m_store->hasOrders()) {
        const QString folder = m_store->folder();
        m_store->close();
        unmakeProject(folder, *m_made);
        return;
    }
    const QSet<QString> spared = m_foundAssets + m_store->journal().namedAssets();
    for (const Asset& asset : m_store->assets().list())
        if (!spared.contains(asset.id) && asset.origin != Asset::Origin::Generated) m_store->withdrawAsset(asset.id);
}

void ProjectErrand::save(const Project& project) {
    if (project == m_project) return;
    if (!m_options.isDryRun) {
        m_store->save(project);
        m_hasSaved = true;
    }
    m_project = project;
}

bool ProjectErrand::isReady(const QString& provider) {
    if (!m_accounts.isReady(provider)) m_accounts.waitUntilLoaded();
    return m_accounts.isReady(provider);
}

double ProjectErrand::budget() const {
    const double own = m_options.budget >= 0 ? m_options.budget : m_project.generating.budget;
    if (!m_options.allowance) return own;
    return std::min(own, spendingOf(m_orders->orders().first(m_foundOrders)).committed() + *m_options.allowance);
}

}  // namespace cw
