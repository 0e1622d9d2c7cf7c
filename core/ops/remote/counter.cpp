#include "core/ops/remote/counter.h"

#include "core/base/fence.h"
#include "core/base/safe_files.h"
#include "core/generate/catalogue/catalogue.h"
#include "core/project/content_id.h"
#include "core/project/design.h"
#include "core/project/edits.h"
#include "core/project/json_text.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::ops {
namespace {

using State = Ticket::State;

// Each job has threads of its own. A second fills the gaps in which the first reads and writes.
constexpr int fileJobsAtOnce = 2;
constexpr uint stackBytes = 8 << 20;  // as a main thread has; macOS gives others a sixteenth
constexpr qint64 mostReceiptBytes = 32 << 20;

const QString receiptFolder = ".cyclewright/keys", outFolder = "cyclewright-out";

QString receiptPathOf(const QString& key) {
    return receiptFolder + '/' + contentId(key.toUtf8()) + ".json";
}

QString chosenFolder(const QString& given) {
    const QDir folder(QFileInfo(given.isEmpty() ? "." : given).canonicalFilePath());
    if (!QFileInfo(given.isEmpty() ? "." : given).isDir() || !QDir::setCurrent(folder.path()))
        throw Error(given, QObject::tr("There is no such folder."),
                    QObject::tr("Give the folder that holds your art."));
    // Some programs start their servers there.
    if (given.isEmpty() && folder.isRoot())
        throw UsageError(folder.path(), QObject::tr("It would open the whole disk to its callers."),
                         QObject::tr("Name the folder that holds your art."));
    return folder.path();
}

/// Each file once, from the working folder.
QJsonArray assetsOf(const Report& report, const Request& request) {
    QStringList paths = report.files.isEmpty() ? QStringList{request.out} : report.files;
    for (const Parameter& flag : request.command.fields)
        if (const QLatin1String key(flag.key); key.startsWith(u"save-") || key.startsWith(u"write-"))
            paths += request.flags.values(key);
    QJsonArray assets;
    QSet<QString> listed;
    for (const QString& given : std::as_const(paths)) {
        const QFileInfo file(given);
        if (!file.isFile() || !isWithinFence(given)) continue;
        const QString path = QDir::current().relativeFilePath(file.canonicalFilePath());
        if (!listed.contains(path)) assets.append(QJsonObject{{"path", path}, {"bytes", file.size()}});
        listed.insert(path);
    }
    return assets;
}

QJsonObject outcomeOf(const Report& report, const Request& request) {
    QJsonObject outcome{
        {"result", report.json}, {"text", report.lines.join('\n')}, {"assets", assetsOf(report, request)}};
    if (!report.looked.isEmpty()) outcome["about"] = QJsonArray::fromStringList(report.looked);
    return outcome;
}

}  // namespace

const Fields<CounterOptions>& CounterOptions::fields() {
    static const Fields<CounterOptions> table{
        {&CounterOptions::budget,
         {"budget", "DOLLARS",
          QT_TRANSLATE_NOOP("Options", "Turn on the tools that cost money, up to this sum for all calls together"), 0,
          largestBudget}}};
    return table;
}

Counter::Counter(const QString& folder, const CounterOptions& options)
    : m_folder(chosenFolder(folder)), m_maySpend(options.budget >= 0), m_allowance{options.budget} {
    // Resources, the folders that QTemporaryDir makes, and the artist's own models.
    fenceFiles(m_folder, {":/", QDir::temp().filePath(QCoreApplication::applicationName() + '-'),
                          QDir::cleanPath(ownCataloguePath())});
    m_fileLane.setMaxThreadCount(fileJobsAtOnce);
    // A project takes one writer, the budget one spender, and the keychain one thread for good.
    m_projectLane.setMaxThreadCount(1);
    for (QThreadPool* lane : {&m_fileLane, &m_projectLane}) {
        lane->setExpiryTimeout(-1);
        lane->setStackSize(stackBytes);
    }
}

Counter::~Counter() {
    cancelAll();
    m_fileLane.waitForDone();
    m_projectLane.waitForDone();
}

void Counter::cancelAll() {
    const std::scoped_lock lock(m_mutex);
    m_isClosing = true;
    for (const auto& ticket : std::as_const(m_tickets)) ticket->cancel();
}

QList<const Tool*> Counter::tools() const {
    QList<const Tool*> on;
    for (const Tool& each : m_tools)
        if (m_maySpend || !each.costsMoney()) on.append(&each);
    return on;
}

const Tool& Counter::tool(const QString& name) const {
    const auto found = std::ranges::find(m_tools, name, &Tool::name);
    if (found == m_tools.end())
        throw Rebuff(Rebuff::Kind::Unknown,
                     {name, QObject::tr("There is no such tool."), QObject::tr("Ask for the list of tools.")});
    if (found->costsMoney() && !m_maySpend)
        throw Rebuff(Rebuff::Kind::Forbidden, {name, QObject::tr("It costs money, and the server has no budget."),
                                               QObject::tr("Start the server with --budget DOLLARS.")});
    return *found;
}

std::shared_ptr<Ticket> Counter::earlierCall(const Keyed& keyed) {
    auto [call, ticket] = m_openKeys.value(keyed.key);
    if (ticket && ticket->standing().hasEnded()) ticket.reset();
    if (const QString path = receiptPathOf(keyed.key); !ticket && QFileInfo::exists(path)) {
        const QJsonObject receipt = fromJsonText(readWhole(path, mostReceiptBytes), path);
        call = receipt["call"].toString();
        ticket = m_byId.value(receipt["job"]["id"].toString());
        if (!ticket) keep(ticket = std::make_shared<Ticket>(receipt["job"].toObject()));
    }
    if (ticket && call != keyed.call)
        throw Rebuff(Rebuff::Kind::Conflict, {keyed.key, QObject::tr("This key has been used for another call."),
                                              QObject::tr("Give each new call a new key.")});
    return ticket;
}

void Counter::keep(const std::shared_ptr<Ticket>& ticket) {
    m_tickets.enqueue(ticket);
    m_byId.insert(ticket->id(), ticket);
    if (m_tickets.size() <= mostKept) return;
    const auto oldest = std::ranges::find_if(m_tickets, [](auto& each) { return each->standing().hasEnded(); });
    m_byId.remove((*oldest)->id());
    m_tickets.erase(oldest);
}

std::shared_ptr<Ticket> Counter::submit(const Tool& tool, const QJsonObject& arguments) {
    const Request asked = tool.requestFrom(arguments, m_folder);
    // A dry run leaves its key for the order that follows it.
    const Keyed keyed{asked.flags.isSet("dry-run") ? QString() : arguments[Tool::keyArgument].toString(),
                      contentId(QJsonDocument(QJsonArray{tool.name, arguments}).toJson())};
    const std::scoped_lock lock(m_mutex);
    if (const auto earlier = keyed.key.isEmpty() ? nullptr : earlierCall(keyed)) return earlier;
    if (m_open >= mostOpen || m_isClosing)
        throw Rebuff(Rebuff::Kind::Busy, {tool.name,
                                          m_isClosing ? QObject::tr("The server is stopping.")
                                                      : QObject::tr("%1 jobs are open already.").arg(mostOpen),
                                          QObject::tr("Try again later.")});
    const auto ticket = std::make_shared<Ticket>(newId(), tool.name);
    keep(ticket);
    if (!keyed.key.isEmpty()) m_openKeys.insert(keyed.key, {keyed.call, ticket});
    ++m_open;
    QThreadPool& lane = tool.command.effect == Command::Effect::OnFiles ? m_fileLane : m_projectLane;
    lane.start([this, ticket, asked, keyed] {
        if (ticket->begin()) run(*ticket, asked, keyed);
        const std::scoped_lock ending(m_mutex);
        if (m_openKeys.value(keyed.key).second == ticket) m_openKeys.remove(keyed.key);
        --m_open;
    });
    return ticket;
}

void Counter::run(Ticket& ticket, Request request, const Keyed& keyed) {
    if (request.out.isEmpty() && request.command.needsOut()) request.out = outFolder + '/' + ticket.id();
    request.tell = [&ticket](const QString& sentence) { ticket.tell(sentence); };
    // A tool that is declared as free can spend nothing.
    Allowance nothing;
    request.allowance = request.command.effect == Command::Effect::OnMoney ? &m_allowance : &nothing;
    State state = State::Failed;
    QJsonObject outcome;
    try {
        if (!keyed.key.isEmpty()) {
            requireWithinFence(receiptFolder);
            if (!QDir().mkpath(receiptFolder))
                throw cannotWrite(receiptFolder, QObject::tr("the folder cannot be made"));
        }
        const Report report = perform(request, ticket.job());
        const State reached = report.hasFailed ? State::Failed : State::Done;
        outcome = outcomeOf(report, request);
        if (report.hasFailed && !keyed.key.isEmpty())
            ticket.tell(QObject::tr("This key now gives this answer. To run the same command again, give a new key."));
        // Until afterwards() the project's journal keeps the same call from paying again, and from then on this does.
        if (!keyed.key.isEmpty())
            writeAtomically(receiptPathOf(keyed.key),
                            toJsonText({{"call", keyed.call}, {"job", ticket.jsonAtEnd(reached, outcome)}}));
        if (report.afterwards) report.afterwards();
        state = reached;
    } catch (const Cancelled&) {
        state = State::Cancelled;
    } catch (const Error& error) {
        if (ticket.isCancelAsked()) state = State::Cancelled;
        outcome["error"] = errorJson(error);
    } catch (const std::exception& fault) {
        outcome["error"] =
            errorJson({request.command.name, QObject::tr("An unexpected fault stopped the work: %1.").arg(fault.what()),
                       QObject::tr("Try a smaller input, or report it.")});
    }
    if (request.allowance == &m_allowance)
        outcome["budgetLeft"] = std::max(0.0, std::round(m_allowance.dollars * 1e6) / 1e6);
    ticket.end(state, outcome);
}

std::shared_ptr<Ticket> Counter::ticket(const QString& id) const {
    const std::scoped_lock lock(m_mutex);
    if (m_byId.contains(id)) return m_byId[id];
    throw Rebuff(Rebuff::Kind::Unknown, {id, QObject::tr("There is no such job."),
                                         QObject::tr("Check the id. A server keeps its last %1 jobs.").arg(mostKept)});
}

QList<std::shared_ptr<Ticket>> Counter::tickets() const {
    const std::scoped_lock lock(m_mutex);
    return m_tickets;
}

}  // namespace cw::ops
