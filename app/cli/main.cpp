#include "app/cli/progress_bar.h"
#include "app/cli/remote/services.h"
#include "core/base/error.h"
#include "core/base/memory.h"

#include <QCommandLineParser>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QLoggingCategory>
#include <QTextStream>

#include <atomic>
#include <csignal>

namespace cw::cli {
namespace {

using namespace ops;
using ops::Request;

enum ExitStatus : quint8 { Done = 0, Failed = 1, WrongUsage = 2 };

struct Answer {
    QString text;
    ExitStatus status = Done;
    std::function<void()> afterwards{};
};

std::atomic<bool> interrupted = false;

std::vector<Command> allCommands() {
    std::vector<Command> all = commands();
    std::ranges::move(services(interrupted), std::back_inserter(all));
    return all;
}

QString overview() {
    QString text = QObject::tr("Usage: cyclewright COMMAND INPUT [options]\n\nCommands:\n");
    for (const Command& command : allCommands())
        text += QString("  %1%2\n").arg(command.name, -11).arg(command.summary);
    return text + QObject::tr("\n\"cyclewright COMMAND --help\" lists a command's options.\n");
}

QString overview(const Command& command) {
    QString text = QObject::tr("Usage: cyclewright %1 VERB --project DIR [options]\n%2\n\nVerbs:\n")
                       .arg(command.name, command.summary);
    for (const Command& verb : command.verbs())
        text += QString("  %1%2\n").arg(verb.name.section(' ', 1), -12).arg(verb.summary);
    return text + QObject::tr("\n\"cyclewright %1 VERB --help\" lists a verb's options.\n").arg(command.name);
}

UsageError wrongUsage(const Command& command, const QString& cause) {
    return {command.name, cause, QObject::tr("See \"cyclewright %1 --help\".").arg(command.name)};
}

QString outPlaceholder(const Command& command) {
    return command.out == Command::Out::FileOrFolder ? "PATH" : command.out == Command::Out::File ? "FILE" : "DIR";
}

/// As in the usage line; empty if the command does without.
QString neededOut(const Command& command) {
    return command.needsOut() ? "--out " + outPlaceholder(command) : "";
}

void declareFlags(const Command& command, QCommandLineParser& parser) {
    parser.setApplicationDescription(command.summary);
    parser.addPositionalArgument(QString(command.input).remove("..."), command.inputHelp,
                                 (command.name + ' ' + command.input + ' ' + neededOut(command)).trimmed());
    if (command.out != Command::Out::None) parser.addOption({"out", command.outHelp(), outPlaceholder(command)});
    for (const Parameter& field : command.fields) parser.addOption({field.key, field.description(), field.placeholder});
    parser.addOption({"json", QObject::tr("Print the result as one JSON object")});
    parser.addOption({{"h", "help"}, QObject::tr("Show this help")});
}

Report runWithProgress(const Request& request) {
    // Ctrl+C unwinds like any failure, so that no half-written output stays.
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int number) {
            interrupted = true;
            std::signal(number, SIG_DFL);  // a second one does not wait
        });
    ProgressBar bar;
    const Job job([&](double fraction, const QString& label) {
        if (interrupted) throw Cancelled();
        bar.show(fraction, label);
    });
    return perform(request, job);
}

Request requestOf(const Command& command, const QCommandLineParser& parser) {
    Request request{.command = command,
                    .inputs = parser.positionalArguments().mid(1 + command.name.count(' ')),
                    .out = command.out == Command::Out::None ? QString() : parser.value("out"),
                    .tell = ProgressBar::say};
    for (const Parameter& field : command.fields)
        if (parser.isSet(field.key))
            request.flags.given[field.key] = *field.placeholder ? parser.values(field.key) : QStringList{QString()};
    return request;
}

Answer runCommand(const Command& command, const QStringList& arguments) {
    QCommandLineParser parser;
    declareFlags(command, parser);
    if (!parser.parse(arguments)) throw wrongUsage(command, parser.errorText());
    if (parser.isSet("help")) return {parser.helpText()};
    const Request request = requestOf(command, parser);
    if (command.input.isEmpty() && !request.inputs.isEmpty())
        throw wrongUsage(
            command,
            QObject::tr("\"%1\" belongs to no option; put text with spaces in quotes.").arg(request.inputs.first()));
    if (request.inputs.isEmpty() && command.needsInput()) throw wrongUsage(command, QObject::tr("No input was given."));
    if (request.inputs.size() > 1 && !command.takesSeveral())
        throw wrongUsage(command, QObject::tr("It takes one input; give a numbered run as its folder."));
    if (request.out.isEmpty() && !neededOut(command).isEmpty())
        throw wrongUsage(command, QObject::tr("%1 is missing.").arg(neededOut(command)));
    const Report report = runWithProgress(request);
    if (report.lines.isEmpty() && report.json.size() == 1) return {};  // a server has had its say
    return {parser.isSet("json") ? QJsonDocument(report.json).toJson() : report.lines.join('\n') + '\n',
            report.hasFailed ? Failed : Done, report.afterwards};
}

Answer runVerb(const Command& command, const QStringList& arguments) {
    const QString word = arguments.value(2);
    if (word == "--help" || word == "-h") return {overview(command)};
    for (const Command& verb : command.verbs())
        if (verb.name == command.name + ' ' + word) return runCommand(verb, arguments);
    throw wrongUsage(command, word.isEmpty() || word.startsWith('-')
                                  ? QObject::tr("A verb, such as image or video, must come first.")
                                  : QObject::tr("It has no verb \"%1\".").arg(word));
}

Answer answer(const QStringList& arguments) {
    const QString name = arguments.value(1);
    if (name == "--help" || name == "-h" || name == "help") return {overview()};
    if (name == "--version") return {"Cyclewright " CYCLEWRIGHT_VERSION "\n"};
    for (const Command& command : allCommands())
        if (command.name == name) return command.verbs ? runVerb(command, arguments) : runCommand(command, arguments);
    throw UsageError(name, QObject::tr("There is no such command."), QObject::tr("See \"cyclewright --help\"."));
}

/// Fonts need a QGuiApplication, which is slow to start, so only a command that may draw text gets one.
std::unique_ptr<QCoreApplication> applicationFor(int& argc, char** argv) {
    if (argc < 2 || !QByteArrayList{"film", "serve", "mcp"}.contains(argv[1]))
        return std::make_unique<QCoreApplication>(argc, argv);
#if !defined(Q_OS_WIN) && !defined(Q_OS_MACOS)
    // No display is needed, and a desktop's theme would look for one.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QGuiApplication::setDesktopSettingsAware(false);
    qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
    QLoggingCategory::setFilterRules("*.warning=false");  // about the desktop's set-up, and of no use to the artist
    return std::make_unique<QGuiApplication>(argc, argv);
}

int fail(ExitStatus status, const QString& message) {
    QTextStream(stderr) << "cyclewright: " << message << '\n';
    return status;
}

}  // namespace
}  // namespace cw::cli

int main(int argc, char** argv) {
    using namespace cw::cli;
    cw::keepHeapWarm();
    const auto application = applicationFor(argc, argv);
    // As in the studio, whose keys, servers and catalogue these name.
    QCoreApplication::setOrganizationName("Cyclewright");
    QCoreApplication::setApplicationName("Cyclewright");
    if (argc < 2) {
        QTextStream(stderr) << overview();
        return WrongUsage;
    }
    try {
        const auto [text, status, afterwards] = answer(QCoreApplication::arguments());
        QTextStream(stdout) << text;
        if (afterwards) afterwards();
        return status;
    } catch (const cw::UsageError& error) {
        return fail(WrongUsage, error.message());
    } catch (const cw::Error& error) {
        return fail(Failed, error.message());
    } catch (const cw::Cancelled&) {
        return fail(Failed, QObject::tr("Stopped. Nothing was written."));
    } catch (const std::exception& error) {
        return fail(Failed, QObject::tr("An unexpected fault stopped the work: %1").arg(error.what()));
    }
}
