// Plays one provider until it is ended, for trials by hand and for other clients. Its first line is the port.

#include "tests/support/fakes/fake_provider.h"

#include <QCommandLineParser>
#include <QFile>
#include <QJsonDocument>
#include <QTextStream>
#include <QUrl>

namespace {

using cw::test::FakeFile;
using cw::test::FakeProvider;
using cw::test::FakeSubmit;

[[noreturn]] void stop(const QString& message) {
    QTextStream(stderr) << message << Qt::endl;
    std::exit(2);
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) stop(path + ": " + file.errorString());
    return file.readAll();
}

template <class Enum> Enum named(const QString& word, const QString& words) {
    const qsizetype index = words.split(", ").indexOf(word);
    if (index < 0) stop(word + " is not one of " + words);
    return Enum(index);
}

const QString providerWords = "fal, replicate, openai, gemini, runway, runpod, comfyui, ollama, llamacpp";
const QString stepWords = "upload, submit, poll, result, download, cancel, check, schema";
const QString mishapWords =
    "drop, cut-off, garbled, bad-gateway, unavailable, busy, bad-key, no-credit, bad-input, expired";
const QString outcomeWords = "success, bad-input, refused, blacked, empty, failed, cancelled";

void serveFiles(FakeProvider& fake, const QCommandLineParser& options) {
    using Rule = std::pair<QString, QList<QByteArray>>;
    QList<Rule> rules;
    const auto add = [&](const QString& word, const QString& path) {
        if (rules.isEmpty() || rules.last().first != word) rules.append({word, {}});
        rules.last().second += contentOf(path);
    };
    for (const QString& rule : options.values("file")) add(rule.section('=', 0, 0), rule.section('=', 1));
    for (const char* word : {"video", "animate", "motion-control", "veo", "ray", "pika", "gen4", "seedance"})
        for (const QString& path : options.values("video")) add(word, path);
    for (const QString& path : options.values("image")) add("", path);
    if (rules.isEmpty()) return;
    fake.serveWith([rules](const FakeSubmit& submit) -> QList<FakeFile> {
        for (const auto& [word, files] : rules)
            if (submit.model.contains(word)) return {{files[submit.index % files.size()]}};
        return {{rules.last().second.first()}};
    });
}

}  // namespace

int main(int argc, char** argv) {
    QCoreApplication application(argc, argv);
    QCommandLineParser options;
    options.setApplicationDescription(
        "Plays a provider on 127.0.0.1, with any key. Prints its port, then the variables "
        "that point Cyclewright at it. GET /_calls gives all that it was sent.");
    options.addHelpOption();
    options.addOptions({
        {"provider", "One of " + providerWords + '.', "id", "fal"},
        {"image", "Returned when nothing else fits. Several take turns.", "file"},
        {"video", "Returned by video models. Several take turns.", "file"},
        {"file", "Returned by models whose id holds the word.", "word=file"},
        {"schema", "A model's OpenAPI document.", "model=file"},
        {"delay", "How long each job runs.", "ms", "0"},
        {"outcome", "How each job ends: " + outcomeWords + '.', "word", "success"},
        {"spoil", "Spoils the next request of a step (" + stepWords + ") with one of " + mishapWords + '.',
         "step=mishap"},
    });
    options.process(application);

    named<int>(options.value("provider"), providerWords);
    FakeProvider fake(options.value("provider"));
    fake.acceptAnyKey();
    fake.setRunTime(std::chrono::milliseconds(options.value("delay").toInt()));
    fake.endWith(named<FakeProvider::Outcome>(options.value("outcome"), outcomeWords));
    serveFiles(fake, options);
    for (const QString& pair : options.values("schema"))
        fake.serveSchema(pair.section('=', 0, 0), QJsonDocument::fromJson(contentOf(pair.section('=', 1))).object());
    for (const QString& pair : options.values("spoil"))
        fake.spoil(named<FakeProvider::Step>(pair.section('=', 0, 0), stepWords),
                   named<FakeProvider::Mishap>(pair.section('=', 1), mishapWords));

    QTextStream out(stdout);
    out << QUrl(fake.address()).port() << '\n';
    const QMap<QString, QString> variables = fake.environment();
    for (const QString& name : variables.keys()) out << name << '=' << variables[name] << '\n';
    out.flush();
    return QCoreApplication::exec();
}
