#include "tests/support/fakes/counter.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QImage>
#include <QThread>

namespace cw::test {
namespace {

/// A square on a plain backdrop, in a colour of its own for each job.
QByteArray smallPng(int index) {
    constexpr int side = 64;
    QImage picture(side, side, QImage::Format_RGB32);
    picture.fill(Qt::white);
    for (int y = side / 4; y < side * 3 / 4; ++y)
        for (int x = side / 4; x < side * 3 / 4; ++x) picture.setPixel(x, y, qRgb(200, index % 128, index / 128 % 128));
    QBuffer png;
    picture.save(&png, "PNG");
    return png.data();
}

}  // namespace

struct FakeProvider::Private : FakeCounter {
    QString provider;
    QMap<QByteArray, std::optional<QByteArray>> environmentBefore;
    // Last, so that it stops before what it uses is gone.
    LoopbackServer server{[this](const WireCall& call) { return receive(call); }};

    template <class Work> auto locked(Work work) {
        const std::scoped_lock lock(mutex);
        return work(*this);
    }
    void plan(Step step, const Plan& next) {
        const std::scoped_lock lock(mutex);
        if (next.times > 0)
            plans[step].append(next);
        else
            plans.remove(step);
    }
};

FakeProvider::FakeProvider(const QString& provider) : m_private(std::make_unique<Private>()) {
    m_private->locked([&](Private& fake) {
        fake.provider = provider;
        fake.dialect = dialectOf(provider);
        if (!fake.dialect->keyVariable().isEmpty()) fake.key = "dummy-0f1e2d3c:4b5a6978-" + provider.toUtf8().toHex();
        fake.books.address = fake.server.address();
        fake.books.maker = [](const FakeSubmit& submit) { return QList<FakeFile>{{smallPng(submit.index)}}; };
    });
}

FakeProvider::~FakeProvider() {
    m_private->locked([](Private& fake) { fake.held.clear(); });
    m_private->released.notify_all();
    for (const QByteArray& name : m_private->environmentBefore.keys())
        if (const std::optional<QByteArray> value = m_private->environmentBefore.value(name))
            qputenv(name, *value);
        else
            qunsetenv(name);
}

QString FakeProvider::address() const {
    return m_private->server.address();
}

QString FakeProvider::key() const {
    return m_private->key;
}

QMap<QString, QString> FakeProvider::environment() const {
    QMap<QString, QString> variables{{"CYCLEWRIGHT_" + m_private->provider.toUpper() + "_URL", address()}};
    if (!key().isEmpty()) variables.insert(m_private->dialect->keyVariable(), key());
    return variables;
}

void FakeProvider::enterEnvironment() {
    const QMap<QString, QString> variables = environment();
    for (const QString& variable : variables.keys()) {
        const QByteArray name = variable.toUtf8();
        if (!m_private->environmentBefore.contains(name))
            m_private->environmentBefore[name] =
                qEnvironmentVariableIsSet(name) ? std::optional(qgetenv(name)) : std::nullopt;
        qputenv(name, variables[variable].toUtf8());
    }
}

void FakeProvider::acceptAnyKey() {
    m_private->locked([](Private& fake) { fake.takesAnyKey = true; });
}

void FakeProvider::serve(const QByteArray& bytes) {
    serveWith([bytes](const FakeSubmit&) { return QList<FakeFile>{{bytes}}; });
}

void FakeProvider::serveWith(Maker maker) {
    m_private->locked([&](Private& fake) { fake.books.maker = std::move(maker); });
}

void FakeProvider::serveSchema(const QString& model, const QJsonObject& document) {
    m_private->locked([&](Private& fake) { fake.books.schemas.insert(model, document); });
}

void FakeProvider::endWith(Outcome outcome, int jobs) {
    m_private->locked([&](Private& fake) {
        fake.books.outcome = outcome;
        fake.books.outcomesLeft = jobs;
    });
}

void FakeProvider::keepJobs(Phase phase) {
    m_private->locked([&](Private& fake) { fake.books.furthest = phase; });
}

void FakeProvider::finishJob(int index) {
    m_private->locked([&](Private& fake) {
        if (index >= fake.books.jobs.size()) qFatal("The fake has taken no job %d", index);
        fake.books.jobs[index].hasEnded = true;
    });
}

void FakeProvider::setRunTime(std::chrono::milliseconds time) {
    m_private->locked([&](Private& fake) { fake.books.runTime = time; });
}

void FakeProvider::loseCancelRaces() {
    m_private->locked([](Private& fake) { fake.books.losesCancelRaces = true; });
}

void FakeProvider::forgetJobs() {
    m_private->locked([](Private& fake) {
        for (FakeJob& job : fake.books.jobs) job.isForgotten = true;
    });
}

void FakeProvider::spoil(Step step, Mishap mishap, int times) {
    m_private->plan(step, {mishap, times});
}

void FakeProvider::answer(Step step, const WireReply& reply, int times) {
    m_private->plan(step, {reply, times});
}

void FakeProvider::setRetryAfter(int seconds) {
    m_private->locked([&](Private& fake) { fake.retryAfter = seconds; });
}

void FakeProvider::hold(Step step) {
    m_private->locked([&](Private& fake) { fake.held.insert(step); });
}

void FakeProvider::release(Step step) {
    m_private->locked([&](Private& fake) { fake.held.erase(step); });
    m_private->released.notify_all();
}

void FakeProvider::pointElsewhere(Step step, const QString& address) {
    m_private->locked([&](Private& fake) { fake.books.elsewhere.insert(step, address); });
}

QList<WireCall> FakeProvider::calls() const {
    QList<WireCall> all;
    for (const auto& entry : m_private->locked([](Private& fake) { return fake.calls; })) all += entry.second;
    return all;
}

QList<WireCall> FakeProvider::calls(Step step) const {
    QList<WireCall> some;
    for (const auto& entry : m_private->locked([](Private& fake) { return fake.calls; }))
        if (entry.first == step) some += entry.second;
    return some;
}

QList<FakeSubmit> FakeProvider::submits() const {
    QList<FakeSubmit> all;
    for (const FakeJob& job : m_private->locked([](Private& fake) { return fake.books.jobs; })) all += job.submit;
    return all;
}

QByteArray FakeProvider::uploaded(const QJsonValue& file) const {
    const QString text = file.toString();
    if (text.startsWith("data:")) return QByteArray::fromBase64(text.section(',', 1).toLatin1());
    return m_private->locked([&](Private& fake) { return fake.books.files.value(text.section('/', -1)); });
}

bool FakeProvider::waitFor(Step step, int requests) const {
    for (const QDeadlineTimer deadline(std::chrono::seconds(30)); count(step) < requests; QThread::msleep(2)) {
        if (deadline.hasExpired()) return false;
        QCoreApplication::processEvents();
    }
    return true;
}

}  // namespace cw::test
