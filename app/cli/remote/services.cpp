#include "app/cli/remote/services.h"

#include "app/cli/remote/http_api.h"
#include "app/cli/remote/mcp_server.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>
#include <QRandomGenerator>
#include <QTextStream>

#include <array>
#include <csignal>
#include <iostream>
#include <thread>

namespace cw::cli {
namespace {

using namespace ops;

struct ServeOptions {
    int port = 7420;

    static const Fields<ServeOptions>& fields() {
        static const Fields<ServeOptions> table{
            {&ServeOptions::port,
             {"port", "N", QT_TRANSLATE_NOOP("Options", "On 127.0.0.1; 7420 by default, and 0 picks a free one"), 0,
              65'535}}};
        return table;
    }
};

std::unique_ptr<http::Listener> loadedListener() {
    QLibrary module(QDir(QCoreApplication::applicationDirPath()).filePath("cyclewright-http"));
    const auto make = reinterpret_cast<http::MakeListener>(module.resolve("cyclewrightListener"));
    if (!make)
        throw Error("serve", QObject::tr("Its HTTP module cannot be loaded (%1).").arg(module.errorString()),
                    QObject::tr("Install Cyclewright again."));
    return std::unique_ptr<http::Listener>(make());
}

QByteArray randomToken() {
    std::array<quint32, 6> bits{};
    QRandomGenerator::system()->fillRange(bits.data(), bits.size());
    return QByteArray(reinterpret_cast<const char*>(bits.data()), sizeof(bits)).toHex();
}

void serve(const ops::Request& request, const std::atomic<bool>& isInterrupted) {
    const int asked = request.over<ServeOptions>().port;
    const auto listener = loadedListener();
    Counter counter(request.inputs.value(0), request.over<CounterOptions>());
    const int port = listener->bind(asked);
    if (port < 0)
        throw Error(QString("127.0.0.1:%1").arg(asked), QObject::tr("The port is taken, or may not be used."),
                    QObject::tr("Give another with --port; 0 picks a free one."));
    const QByteArray given = qgetenv("CYCLEWRIGHT_TOKEN").trimmed(), token = given.isEmpty() ? randomToken() : given;
    const HttpApi api(counter, port, token);
    QTextStream(stdout) << api.address() << '\n' << (given.isEmpty() ? "CYCLEWRIGHT_TOKEN=" + token + '\n' : "");
    listener->run([&](const http::Call& call) { return api.answer(call); }, HttpApi::explanationOf,
                  [&] {
                      if (isInterrupted) counter.cancelAll();  // which also lets go of the callers that wait
                      return isInterrupted.load();
                  });
}

void serveMcp(const ops::Request& request, const std::atomic<bool>& isInterrupted) {
    Counter counter(request.inputs.value(0), request.over<CounterOptions>());
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);  // a client that goes away would end the process amid a job's writing
#endif
    McpServer server(counter, [](const QByteArray& line) { (std::cout << line.constData() << '\n').flush(); });
    // Nothing wakes a thread that waits for input, so after a signal the process ends round it.
    std::atomic<bool> hasEnded = false;
    std::thread watcher([&] {
        while (!hasEnded && !isInterrupted) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        if (hasEnded) return;
        counter.cancelAll();
        for (const auto& ticket : counter.tickets()) ticket->wait(std::chrono::minutes(1));
        std::_Exit(0);
    });
    server.serve(std::cin);
    hasEnded = true;
    watcher.join();
}

}  // namespace

std::vector<Command> services(const std::atomic<bool>& isInterrupted) {
    const auto service = [&](const char* name, const QString& summary, const std::vector<Parameter>& fields, auto run) {
        const QString folder = QObject::tr("The only folder whose files it touches; by default the working one");
        return Command{name,
                       summary,
                       "[FOLDER]",
                       folder,
                       Command::Out::None,
                       fields,
                       [&isInterrupted, run](const ops::Request& request, const Job&) {
                           run(request, isInterrupted);
                           return Report();
                       }};
    };
    return {service("serve", QObject::tr("Offer these commands to scripts, over HTTP on this machine"),
                    fieldsOf<ServeOptions, CounterOptions>(), serve),
            service("mcp", QObject::tr("Offer them to a coding agent, over MCP on standard input and output"),
                    fieldsOf<CounterOptions>(), serveMcp)};
}

}  // namespace cw::cli
