#include "core/generate/providers/complaint.h"
#include "tests/providers/trial.h"

#include <QDateTime>
#include <QLocale>
#include <QNetworkProxy>
#include <QScopeGuard>
#include <QTcpServer>

#include <atomic>
#include <future>
#include <thread>

using namespace cw;
using namespace cw::test;
using namespace std::chrono_literals;
using Fate = HttpAnswer::Fate;

TEST_CASE("A body of any size that is read and dropped is not sent again, whatever came before it") {
    const qsizetype size = GENERATE(1, 16'384, 16'385, 1 << 20, 24 << 20);
    const int earlier = GENERATE(0, 2);
    CAPTURE(size, earlier);
    std::atomic<int> posts = 0, whole = 0;
    const LoopbackServer server([&](const WireCall& call) {
        if (call.path != "/pay") return WireReply{200, "fine"};
        whole += call.body.size() == size ? 1 : 0;
        return WireReply{.isDropped = ++posts == 1};
    });
    // These would leave a connection open to be used again.
    for (int count = 0; count < earlier; ++count) CHECK(sendOnce(postOf(server.address(), {}), Job()).body == "fine");
    const HttpAnswer answer = sendOnce(
        {"POST", server.address() + "/pay", {{"Content-Type", "application/json"}}, QByteArray(size, 'x')}, Job());
    CHECK(answer.fate == Fate::Lost);
    CHECK(posts == 1);
    CHECK(whole == 1);
}

TEST_CASE("A server that takes a submit and dies has not been proved to have missed it") {
    const bool wasReset = GENERATE(false, true);
    QTcpServer server;
    REQUIRE(server.listen(QHostAddress::LocalHost));
    const QUrl url("http://127.0.0.1:" + QString::number(server.serverPort()));
    auto answer = std::async(std::launch::async, [&] { return sendOnce(postOf(url, {{"prompt", "fox"}}), Job()); });
    REQUIRE(server.waitForNewConnection(30'000));
    QTcpSocket* socket = server.nextPendingConnection();
    server.close();
    // To close with a byte unread resets the connection.
    socket->setReadBufferSize(1);
    for (QByteArray read; !read.endsWith(wasReset ? "prompt" : "}"); read += socket->read(1))
        REQUIRE((socket->bytesAvailable() > 0 || socket->waitForReadyRead(30'000)));
    socket->abort();
    CHECK(answer.get().fate == Fate::Lost);
}

TEST_CASE("No answer to a submit makes it go again: not a redirect, nor a call for a password") {
    const Stranger elsewhere;
    const int status = GENERATE(301, 302, 303, 307, 308, 401, 408, 500);
    const QString scheme = GENERATE("Basic realm=\"x\"", "Bearer");
    CAPTURE(status, scheme);
    const Stranger server({status, "{}", {{"Location", elsewhere.address()}, {"WWW-Authenticate", scheme}}});
    const HttpAnswer answer = sendOnce(postOf(server.address(), {}), Job());
    CHECK(server.calls().size() == 1);
    CHECK(elsewhere.calls().isEmpty());
    CHECK(kindOf(answer, Errand::Submit) == (status == 401 ? Kind::BadKey : Kind::NoAnswer));
}

TEST_CASE("A submit that times out is unknown") {
    FakeProvider fake;
    fake.hold(Step::Submit);
    HttpCall call = postOf(fake.address() + "/a/b", {});
    call.patience = 1s;
    const HttpAnswer answer = sendOnce(call, Job());
    CHECK(answer.trouble == "Timed out");
    CHECK(kindOf(answer, Errand::Submit) == Kind::NoAnswer);
}

TEST_CASE("An answer that is cut off is not taken for whole, with or without a stated length") {
    const bool isChunked = GENERATE(false, true);
    const qsizetype size = GENERATE(10, 9 << 20);
    CAPTURE(isChunked, size);
    const QByteArray body(size, 'x');
    const Stranger whole({.body = body, .isChunked = isChunked});
    const HttpAnswer answer = sendOnce({.url = whole.address()}, Job());
    CHECK(answer.fate == Fate::Whole);
    CHECK(answer.body.size() == size);
    const Stranger cut({.body = body, .isChunked = isChunked, .halfWay = [] { return false; }});
    for (int round = 0; round < 10; ++round) {  // the close races the reading
        const HttpAnswer half = sendOnce({.url = cut.address()}, Job());
        CHECK(half.fate == Fate::Lost);
        CHECK(half.trouble == "Connection closed");
    }
}

TEST_CASE("A download comes in pieces, and stops at its limit whether or not its length is stated") {
    std::atomic<qint64> taken = 0;
    std::atomic<bool> isStreaming = true;
    // The second half is sent only once some of the first has been handed on.
    const auto halfWay = [&] {
        while (isStreaming && taken == 0) std::this_thread::yield();
        return true;
    };
    const Stranger server({.body = QByteArray(24 << 20, 'x'), .isChunked = GENERATE(false, true), .halfWay = halfWay});
    HttpCall call{.url = server.address()};
    call.take = [&](const QByteArray& piece) { taken += piece.size(); };
    CHECK(sendOnce(call, Job()).body.isEmpty());
    CHECK(taken == 24 << 20);

    isStreaming = false;
    taken = 0;
    call.mostBytes = 1 << 20;
    CHECK(sendOnce(call, Job()).fate == Fate::TooLarge);
    CHECK(taken <= call.mostBytes);
}

TEST_CASE("A file of more than 2 GiB is refused before it is fetched") {
    QTcpServer server;
    REQUIRE(server.listen(QHostAddress::LocalHost));
    const Trial trial("fal");
    const Output output{"http://127.0.0.1:" + QString::number(server.serverPort())};
    auto download = std::async(std::launch::async,
                               [&] { trial.provider->download(output, trial.folder.filePath("a"), trial.job); });
    REQUIRE(server.waitForNewConnection(30'000));
    QTcpSocket* socket = server.nextPendingConnection();
    REQUIRE(socket->waitForReadyRead(30'000));
    socket->write("HTTP/1.1 200 OK\r\nContent-Length: 2147483649\r\n\r\nx");
    socket->flush();
    CHECK(setbackFrom([&] { download.get(); }).cause.contains("2 GiB"));
    CHECK(entriesOf(trial.folder.path()).isEmpty());
}

TEST_CASE("A download that is cancelled half way leaves no file") {
    Trial trial("fal");
    const Output output = trial.run().outputs.value(0);
    trial.fake.hold(Step::Download);
    const Job job([&](double fraction, const QString&) {
        if (fraction > 0) trial.job.cancel();
    });
    trial.job = job;
    CHECK_THROWS_AS(trial.download(output), Cancelled);
    CHECK(entriesOf(trial.folder.path()).isEmpty());
}

TEST_CASE("A wait is read however it is given, and nonsense is no wait") {
    const auto waitOf = [](const HttpHeaders& headers, const QByteArray& body = {}) {
        return retryAfterOf({.headers = headers, .body = body});
    };
    CHECK(waitOf({{"retry-after", "1.5"}}) == 1500ms);
    CHECK(waitOf({{"retry-after", "1"}, {"retry-after-ms", "250"}}) == 250ms);
    CHECK(waitOf({}, R"({"retry_after": 9})") == 9s);
    CHECK(waitOf({}, R"({"error": {"details": [{}, {"retryDelay": "12s"}]}})") == 12s);
    const QString date =
        QLocale::c().toString(QDateTime::currentDateTimeUtc().addSecs(7200), "ddd, dd MMM yyyy hh:mm:ss 'GMT'");
    CHECK(std::chrono::round<std::chrono::hours>(waitOf({{"retry-after", date.toLatin1()}})) == 2h);
    for (const char* nonsense : {"", "soon", "-4", "nan", "Wed, 21 Oct 2015 07:28:00 GMT"})
        CHECK(waitOf({{"retry-after", nonsense}}) == 0s);
    CHECK(waitOf({{"retry-after", "1e300"}}) == 24h);
}

TEST_CASE("Calls go through the proxy that the machine is set to use") {
    const Stranger proxy({200, "by proxy"}), server;
    QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", quint16(QUrl(proxy.address()).port())});
    const auto restore = qScopeGuard([] { QNetworkProxyFactory::setUseSystemConfiguration(true); });
    // Qt takes no proxy to 127.0.0.1, and this is another name for the same server.
    CHECK(sendOnce(postOf(server.address().replace("127.0.0.1", "0.0.0.0"), {}), Job()).body == "by proxy");
    CHECK(server.calls().isEmpty());
}

TEST_CASE("Many threads can share one provider, and each gets its own result") {
    Trial trial("fal");
    trial.fake.serveWith([](const FakeSubmit& submit) {
        return QList<FakeFile>{{submit.input["prompt"].toString().toUtf8(), "images[].url"}};
    });
    std::vector<std::future<void>> runs;
    for (int thread = 0; thread < 4; ++thread)
        runs.push_back(std::async(std::launch::async, [&trial, thread] {
            for (int turn = 0; turn < 8; ++turn) {
                const QString name = QString::number(thread * 8 + turn);
                Request request = trial.request;
                request.input["prompt"] = name;
                const Standing taken = trial.provider->submit(request, {}, Job());
                trial.provider->download(trial.poll(taken).outputs.value(0), trial.folder.filePath(name), Job());
            }
        }));
    for (auto& run : runs) run.get();
    CHECK(trial.fake.count(Step::Submit) == 32);
    for (int index = 0; index < 32; ++index)
        CHECK(bytesOf(trial.folder.filePath(QString::number(index))) == QByteArray::number(index));
}
