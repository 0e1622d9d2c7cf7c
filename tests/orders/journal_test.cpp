#include "tests/orders/shop.h"

#include "core/generate/queue/order_book.h"

#include <QStringEncoder>

#include <filesystem>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

/// A journal with an order that is done, one that is unknown, one that is running and one that is unsent.
QByteArray variedJournal(Shop& shop) {
    shop.outcome();
    shop.fake.spoil(Step::Submit, Mishap::Drop);
    shop.outcome();
    shop.fake.keepJobs(Phase::Running);
    shop.fake.spoil(Step::Submit, Mishap::Busy);
    shop.place();
    waitUntil([&] { return shop.order(2).state == State::Running; });
    shop.place();
    shop.close();
    REQUIRE(shop.fake.submitCount() == 3);
    return bytesOf(shop.journalPath());
}

QList<Order> ordersIn(const Shop& shop, const QByteArray& text) {
    QFile file(shop.journalPath());  // not emptied first, which makes some disks wait
    REQUIRE((file.open(QIODevice::ReadWrite) && file.write(text) == text.size() && file.resize(text.size())));
    JournalFile journal;
    journal.open(shop.home);
    OrderBook book;
    for (const QJsonObject& event : journal.events()) book.take(event);
    return book.orders();
}

/// Those that would be sent with no word from the artist.
QStringList waitingIn(const Shop& shop, const QByteArray& text) {
    QStringList ids;
    for (const Order& order : ordersIn(shop, text))
        if (order.state == State::Waiting) ids.append(order.id);
    return ids;
}

void copyFolder(const QString& from, const QString& to) {
    std::filesystem::copy(QDir(from).filesystemPath(), QDir(to).filesystemPath(),
                          std::filesystem::copy_options::recursive);
}

}  // namespace

TEST_CASE("A journal cut at any length sends no order whose submit had begun to be recorded") {
    Shop shop;
    const QByteArray text = variedJournal(shop);
    QStringList wrong;
    for (qsizetype length = 0; length <= text.size(); ++length)
        for (const QString& id : waitingIn(shop, text.left(length))) {
            // Its last word in the whole lines that have at least begun must be that it is unsent.
            const QByteArray begun = text.left(text.indexOf('\n', length - 1));
            const qsizetype intent = begun.lastIndexOf(R"("intent","id":")" + id.toLatin1());
            if (intent > begun.lastIndexOf(R"("unsent","id":")" + id.toLatin1())) wrong.append(QString::number(length));
        }
    CHECK(wrong.join(' ') == "");
    CHECK(waitingIn(shop, text).size() == 1);
}

TEST_CASE("No damage to a journal sends a paid order again, and one bad line loses track of none") {
    Shop shop;
    const QByteArray text = variedJournal(shop);
    const QList<Order> truth = ordersIn(shop, text);
    const QStringList unsent{truth.last().id};
    std::mt19937 dice(5);
    for (int trial = 0; trial < 600; ++trial) {
        CAPTURE(trial);
        QByteArray damaged = text;
        const auto place = qsizetype(dice() % unsigned(text.size()));
        const qsizetype lineStart = text.lastIndexOf('\n', std::max<qsizetype>(0, place - 1)) + 1;
        const qsizetype stretch = std::min(qsizetype(dice() % 2000), text.size() - 2 - place);
        const int kind = trial % 4;
        if (kind == 0 && text[place] != '\n') damaged[place] = char(text[place] ^ (1 << dice() % 7));
        if (kind == 1) damaged.remove(lineStart, text.indexOf('\n', lineStart) + 1 - lineStart);
        if (kind == 2 && stretch > 0) damaged.replace(place, stretch, QByteArray(stretch, '\0'));
        if (kind == 3 && stretch > 0) damaged.remove(place, stretch);
        const QStringList waiting = waitingIn(shop, damaged);
        CHECK((waiting.isEmpty() || waiting == unsent));
        if (kind < 2) CHECK(spendingOf(ordersIn(shop, damaged)).attempts == 3);
    }
}

TEST_CASE("After a torn line, running orders arrive, unsent ones wait for a word, and new ones go") {
    Shop shop;
    writeBytes(shop.journalPath(), variedJournal(shop) + R"({"at":"2027-)");
    shop.fake.keepJobs(Phase::Done);
    shop.restart();
    shop.place();
    shop.settle();
    shop.restart();
    CHECK(shop.order(2).state == State::Done);
    CHECK(shop.order(3).isInDoubt);
    CHECK(shop.order(4).state == State::Done);
    shop.queue->resume(shop.order(3).id);
    shop.settle();
    CHECK(shop.order(3).state == State::Done);
    CHECK(shop.fake.submitCount() == 5);
}

TEST_CASE("A journal that an editor has saved again reads the same, and goes on") {
    Shop shop;
    const QByteArray text = variedJournal(shop);
    const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(text));
    const int form = GENERATE(0, 1, 2, 3);
    writeBytes(
        shop.journalPath(),
        QList<QByteArray>{"\xef\xbb\xbf" + text, QByteArray(text).replace("\n", "\r\n"), wide, text.trimmed()}.at(
            form));
    shop.fake.keepJobs(Phase::Done);
    shop.restart();
    shop.settle();
    shop.restart();
    CHECK(shop.count(State::Done) == 3);
    CHECK(shop.fake.submitCount() == 4);
}

TEST_CASE("Nothing is sent while the journal cannot be written, and all goes on once it can") {
    Shop shop;
    shop.outcome();
    shop.queue->flush();
    REQUIRE(QFile::remove(shop.journalPath()));
    REQUIRE(QDir().mkdir(shop.journalPath()));
    shop.place(3, shop.addPicture(900));
    shop.settle();
    CHECK(shop.queue->obstacle().has_value());
    CHECK_THROWS_AS(shop.place(), Error);
    CHECK(shop.fake.count(Step::Upload) == 0);
    CHECK(shop.fake.count(Step::Submit) == 1);

    REQUIRE(QDir().rmdir(shop.journalPath()));
    waitUntil([&] { return shop.count(State::Done) == 4; });
    shop.restart();
    CHECK(shop.count(State::Done) == 4);
    CHECK(shop.fake.count(Step::Submit) == 4);
}

TEST_CASE("Nothing is sent where there is no room to record its answer") {
    Shop shop;
    writeBytes(shop.home + "/cache", "in the way");
    CHECK(shop.outcome().state == State::Paused);
    CHECK(shop.fake.count(Step::Submit) == 0);
}

TEST_CASE("A journal that cannot be read is left alone, and nothing can be ordered") {
    Shop shop;
    shop.close();
    REQUIRE(QDir().mkdir(shop.journalPath()));
    shop.restart();
    CHECK(errorFrom([&] { shop.place(); }).subject.endsWith("journal.jsonl"));
}

TEST_CASE("In a copied or moved folder, unsent orders are paused and paid ones are fetched") {
    const bool isCopy = GENERATE(false, true);
    Shop shop;
    variedJournal(shop);
    const QString other = shop.folder.filePath("other");
    if (isCopy)
        copyFolder(shop.home, other);
    else
        REQUIRE(QDir().rename(shop.home, other));
    shop.fake.keepJobs(Phase::Done);
    for (int sitting = 0; sitting < 2; ++sitting) {
        shop.open(other);
        shop.settle();
        CHECK(shop.order(2).state == State::Done);
        CHECK(shop.order(3).state == State::Paused);
    }
    CHECK(shop.fake.submitCount() == 3);
    shop.queue->resume(shop.order(3).id);
    shop.open(other);
    shop.settle();
    CHECK(shop.order(3).state == State::Done);
}

TEST_CASE("An older journal that a checkout puts back does not send its orders again") {
    Shop shop;
    const QByteArray older = variedJournal(shop);
    if (!QFileInfo(shop.journalPath()).birthTime().isValid()) return;  // this disk cannot tell
    shop.fake.keepJobs(Phase::Done);
    shop.restart();
    shop.settle();
    shop.close();
    REQUIRE(shop.fake.submitCount() == 4);
    REQUIRE(QFile::remove(shop.journalPath()));
    writeBytes(shop.journalPath(), older);
    shop.restart();
    shop.settle();
    CHECK(shop.order(3).state == State::Paused);
    CHECK(shop.fake.submitCount() == 4);
}

TEST_CASE("A read-only project shows its orders and sends nothing, nor does a copy saved from it") {
    Shop shop;
    const QByteArray text = variedJournal(shop);
    const Store owner(shop.home, Opening::Saved);
    const qsizetype calls = shop.fake.count(Step::Submit);
    shop.restart();
    shop.queue->cancel(shop.order(3).id);
    shop.settle();
    CHECK(shop.order(3).state == State::Waiting);
    CHECK_THROWS_AS(shop.place(), Error);

    shop.fake.keepJobs(Phase::Done);
    shop.store->saveAs(shop.folder.filePath("copy"), {}, Job());
    shop.queue->attach(shop.store);
    shop.settle();
    CHECK(shop.order(2).state == State::Done);
    CHECK(shop.order(3).state == State::Paused);
    CHECK(shop.fake.count(Step::Submit) == calls);
    CHECK(bytesOf(shop.journalPath()) == text);
}

TEST_CASE("Save As takes open orders along, and the old folder sends nothing") {
    Shop shop;
    shop.fake.hold(Step::Submit);
    shop.place(7);
    REQUIRE(shop.fake.waitFor(Step::Submit, 4));
    const QString other = shop.folder.filePath("other");
    shop.store->saveAs(other, {}, Job());
    shop.queue->attach(nullptr);
    shop.fake.release(Step::Submit);

    shop.restart();
    CHECK(!shop.queue->isBusy());
    CHECK(shop.count(State::Cancelled) == 7);
    shop.open(other);
    shop.settle();
    CHECK(shop.count(State::Done) == 7);
    CHECK(shop.fake.count(Step::Submit) == 7);
}

TEST_CASE("Clean-up spares what was ordered from and what came of it") {
    Shop shop;
    const QString still = shop.addPicture(900), stray = shop.addPicture(901);
    shop.place(1, still);
    shop.settle();
    CHECK(shop.store->removeUnused({}) == 1);
    CHECK(!shop.store->assets().find(stray));
    CHECK(shop.store->assets().find(still).has_value());
    CHECK(shop.resultOf(shop.order()) == picture(0));
}
