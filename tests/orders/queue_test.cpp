#include "tests/orders/shop.h"

#include <QJsonArray>

#include <random>

using namespace cw;
using namespace cw::test;
using Outcome = FakeProvider::Outcome;

namespace {

Error problemOf(const Order& order) {
    return order.problem.value_or(Error({}, {}, {}));
}

}  // namespace

TEST_CASE("An order ends as an asset that knows its prompt, model, seed, references and cost") {
    Shop shop;
    const QString still = shop.addPicture(900);
    shop.fake.keepJobs(Phase::Queued);
    QList<Order> heard;
    QObject::connect(shop.queue.get(), &OrderQueue::ended, [&](const Order& order) { heard.append(order); });
    shop.queue->place({shop.draft(7, still)}, 1);
    REQUIRE(shop.fake.waitFor(Step::Poll, 2));
    CHECK(shop.order().state == State::Running);
    CHECK(shop.spending().held == price);
    CHECK(shop.spending().spent == 0);

    shop.fake.keepJobs(Phase::Done);
    waitUntil([&] { return !shop.queue->isBusy(); });
    REQUIRE(heard.size() == 1);
    CHECK(shop.fake.uploaded(shop.fake.submits().first().input["image_url"]) == picture(900));
    shop.restart();
    CHECK(shop.order().state == State::Done);
    CHECK(shop.order().purpose == shop.draft().purpose);
    CHECK(shop.order().request == shop.draft(7, still).request);
    CHECK(shop.resultOf(shop.order()) == picture(0));
    const Asset asset = shop.store->assets().find(shop.order().results.first()).value_or(Asset());
    CHECK(asset.origin == Asset::Origin::Generated);
    CHECK(asset.size == QSize(48, 32));
    CHECK(asset.making["prompt"] == "a fox");
    CHECK(asset.making["model"] == "maker/painter");
    CHECK(asset.making["seed"] == 7);
    CHECK(asset.making["references"] == QJsonArray{still});
    CHECK(asset.making["cost"] == price);
    CHECK(shop.spending().spent == price);
    CHECK(shop.spending().held == 0);
    CHECK(entriesOf(shop.home + "/cache/incoming").isEmpty());
}

TEST_CASE("Orders that share a picture upload it once") {
    Shop shop;
    shop.place(1, shop.addPicture(900));
    shop.settle();
    const int callsForOne = shop.fake.count(Step::Upload);
    shop.place(9, shop.addPicture(901));
    shop.settle();
    CHECK(shop.count(State::Done) == 10);
    CHECK(shop.fake.count(Step::Upload) == 2 * callsForOne);
}

TEST_CASE("Orders that would pass the budget are refused whole, and what is in flight counts") {
    Shop shop;
    shop.fake.keepJobs(Phase::Running);
    shop.queue->place({shop.draft(1), shop.draft(2)}, 1);
    CHECK(errorFrom([&] {
              shop.queue->place({shop.draft(3), shop.draft(4), shop.draft(5)}, 1);
          }).cause.contains("$0.50 is left"));
    CHECK(shop.queue->orders().size() == 2);
    shop.queue->place({shop.draft(3), shop.draft(4)}, 1);
    Draft free = shop.draft(5);
    free.request.cost = {};
    shop.queue->place({free}, 0);
    CHECK(shop.queue->orders().size() == 5);
}

TEST_CASE("A submit whose answer is lost is unknown, counts as spent, and is never sent again") {
    const QString provider = GENERATE("fal", "replicate", "openai", "gemini", "runway", "runpod");
    for (const Mishap mishap :
         {Mishap::Drop, Mishap::CutOff, Mishap::Garbled, Mishap::BadGateway, Mishap::Unavailable}) {
        CAPTURE(provider, int(mishap));
        Shop shop(provider);
        shop.fake.spoil(Step::Submit, mishap);
        const Order lost = shop.outcome();
        REQUIRE(lost.state == State::Unknown);
        shop.restart();
        shop.queue->resume(shop.order().id);
        shop.queue->fetchAgain(shop.order().id);
        shop.settle();
        CHECK(shop.order().state == State::Unknown);
        CHECK(problemOf(shop.order()).message() == problemOf(lost).message());
        CHECK(shop.fake.count(Step::Submit) == 1);
        CHECK(shop.spending().spent == price);
    }
}

TEST_CASE("ComfyUI is asked for a job whose answer was lost") {
    Shop shop("comfyui");
    shop.fake.spoil(Step::Submit, Mishap::Drop);
    CHECK(shop.outcome().state == State::Done);
    CHECK(shop.fake.count(Step::Submit) == 1);
}

TEST_CASE("An unknown order can be ordered again, against the budget, or be said not to be billed") {
    Shop shop;
    shop.fake.spoil(Step::Submit, Mishap::Drop);
    const Order lost = shop.outcome();
    CHECK_THROWS_AS(shop.queue->place({draftInsteadOf(lost)}, price), Error);
    shop.queue->markNotBilled(lost.id);
    const QString next = shop.queue->place({draftInsteadOf(lost)}, price).first();
    shop.settle();
    shop.restart();
    CHECK(shop.order(0).successor == next);
    CHECK(shop.order(1).state == State::Done);
    CHECK(shop.spending().spent == price);
    CHECK(shop.spending().attempts == 2);
}

TEST_CASE("A provider that loses every answer is not sent the whole queue") {
    Shop shop;
    shop.fake.spoil(Step::Submit, Mishap::Unavailable, FakeProvider::always);
    shop.place(40);
    shop.settle();
    CHECK(shop.fake.count(Step::Submit) <= 6);
    CHECK(shop.count(State::Unknown) == shop.fake.count(Step::Submit));
    CHECK(shop.count(State::Unknown) + shop.count(State::Paused) == 40);
}

TEST_CASE("A 429 or a 503 holds the provider's submits back for as long as it asks") {
    const Mishap mishap = GENERATE(Mishap::Busy, Mishap::Unavailable);
    Shop shop;
    shop.fake.setRetryAfter(3000);
    shop.fake.spoil(Step::Submit, mishap);
    shop.place();
    waitUntil([&] { return shop.order().problem.has_value(); });
    CHECK(shop.order().state == (mishap == Mishap::Busy ? State::Waiting : State::Unknown));
    const QString last = shop.place(3).last();
    shop.queue->cancel(last);
    waitUntil([&] { return shop.queue->find(last)->hasEnded(); });
    CHECK(shop.count(State::Waiting) == (mishap == Mishap::Busy ? 3 : 2));
    shop.close();
    CHECK(shop.fake.count(Step::Submit) == 1);
}

TEST_CASE("A submit that was turned away is sent again, and taken once") {
    Shop shop;
    shop.fake.spoil(Step::Submit, Mishap::Busy, 5);
    CHECK(shop.outcome().state == State::Done);
    CHECK(shop.fake.submitCount() == 1);
    CHECK(shop.spending().attempts == 1);
}

TEST_CASE("An empty balance or a bad key pauses the waiting orders, which go on when resumed") {
    const Mishap mishap = GENERATE(Mishap::NoCredit, Mishap::BadKey);
    const Step step = GENERATE(Step::Upload, Step::Submit);
    Shop shop;
    shop.fake.spoil(step, mishap, FakeProvider::always);
    const QStringList ids = shop.place(20, shop.addPicture(900));
    shop.settle();
    shop.restart();
    CHECK(shop.count(State::Paused) == 20);
    CHECK(shop.fake.count(Step::Submit) <= 4);
    CHECK(shop.spending().spent == 0);
    CHECK(filesHolding(shop.home, shop.fake.key()).isEmpty());

    shop.fake.spoil(step, mishap, 0);
    for (const QString& id : ids) shop.queue->resume(id);
    shop.settle();
    CHECK(shop.count(State::Done) == 20);
    CHECK(shop.fake.submitCount() == 20);
}

TEST_CASE("A provider that cannot be reached pauses the order, at no cost") {
    Shop shop;
    qputenv("CYCLEWRIGHT_FAL_URL", FakeProvider().address().toUtf8());  // which has closed again
    shop.restart();
    CHECK(shop.outcome().state == State::Paused);
    CHECK(shop.spending().attempts == 0);
}

TEST_CASE("A running order waits for a key that is refused, and then arrives") {
    Shop shop;
    shop.fake.spoil(Step::Poll, Mishap::BadKey, FakeProvider::always);
    const Order waiting = shop.outcome();
    CHECK(waiting.state == State::Running);
    CHECK(waiting.problem.has_value());
    shop.fake.spoil(Step::Poll, Mishap::BadKey, 0);
    waitUntil([&] { return shop.order().hasEnded(); });
    CHECK(shop.order().state == State::Done);
}

TEST_CASE("Open orders wait for an account that is missing after a restart") {
    Shop shop("comfyui");
    shop.fake.keepJobs(Phase::Running);
    shop.place();
    REQUIRE(shop.fake.waitFor(Step::Poll));
    shop.close();
    qunsetenv("CYCLEWRIGHT_COMFYUI_URL");
    shop.restart();
    shop.settle();
    CHECK(shop.order().state == State::Running);
    CHECK(problemOf(shop.order()).cause.contains("address"));

    shop.fake.keepJobs(Phase::Done);
    qputenv("CYCLEWRIGHT_COMFYUI_URL", shop.fake.address().toUtf8());
    emit shop.accounts->changed();
    shop.settle();
    CHECK(shop.order().state == State::Done);
    CHECK(shop.fake.submitCount() == 1);
}

TEST_CASE("A job that fails says why, and is not ordered again") {
    for (const Outcome outcome :
         {Outcome::BadInput, Outcome::Refused, Outcome::Blacked, Outcome::Empty, Outcome::Failed}) {
        CAPTURE(int(outcome));
        Shop shop;
        shop.fake.endWith(outcome);
        const Order order = shop.outcome();
        CHECK(order.state == State::Failed);
        CHECK(!problemOf(order).remedy.isEmpty());
        // fal never bills its own failures, and may bill the rest.
        CHECK(shop.spending().spent == (outcome == Outcome::Failed ? 0 : price));
        CHECK(shop.spending().held == 0);
        CHECK(shop.fake.count(Step::Submit) == 1);
        CHECK(shop.store->assets().list().isEmpty());
    }
}

TEST_CASE("A cancel before the submit costs nothing") {
    Shop shop;
    shop.fake.hold(Step::Upload);
    const QStringList ids = shop.place(6, shop.addPicture(900));
    REQUIRE(shop.fake.waitFor(Step::Upload));
    for (const QString& id : ids) shop.queue->cancel(id);
    shop.settle();
    CHECK(shop.count(State::Cancelled) == 6);
    CHECK(shop.spending().committed() == 0);
    CHECK(shop.fake.count(Step::Submit) == 0);
}

TEST_CASE("A cancel that loses the race keeps the result, even if the submit was on the wire") {
    const bool isLost = GENERATE(false, true);
    Shop shop;
    shop.fake.keepJobs(Phase::Running);
    if (isLost) shop.fake.loseCancelRaces();
    shop.fake.hold(Step::Submit);
    shop.place();
    REQUIRE(shop.fake.waitFor(Step::Submit));
    shop.queue->cancel(shop.order().id);
    shop.fake.release(Step::Submit);
    shop.settle();
    CHECK(shop.order().state == (isLost ? State::Done : State::Cancelled));
    CHECK(shop.order().results.size() == int(isLost));
    CHECK(shop.fake.count(Step::Cancel) == 1);
}

TEST_CASE("A job that never ends is given up, and can still be fetched") {
    Shop shop;
    shop.patience.longestRun = std::chrono::milliseconds(100);
    shop.restart();
    shop.fake.keepJobs(Phase::Queued);
    shop.place();
    REQUIRE(shop.fake.waitFor(Step::Poll, 6));  // a long queue is no reason
    shop.fake.keepJobs(Phase::UnknownWord);
    shop.settle();
    REQUIRE(shop.order().canFetchAgain);
    shop.fake.keepJobs(Phase::Done);
    shop.queue->fetchAgain(shop.order().id);
    shop.settle();
    CHECK(shop.order().state == State::Done);
}

TEST_CASE("Quitting lets a submit that is on the wire get its answer") {
    const QString provider = GENERATE("fal", "openai");
    Shop shop(provider);
    shop.fake.hold(Step::Submit);
    shop.place();
    REQUIRE(shop.fake.waitFor(Step::Submit));
    shop.queue->attach(nullptr);
    shop.store->close();
    shop.fake.release(Step::Submit);
    shop.restart();
    shop.settle();
    CHECK(shop.order().state == State::Done);
    CHECK(shop.fake.count(Step::Submit) == 1);
}

TEST_CASE("Whatever befalls requests, and whenever the artist cancels or restarts, no order is taken twice") {
    const unsigned seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    std::mt19937 dice(seed);
    Shop shop(seed % 2 == 0 ? "fal" : "replicate");
    const QStringList ids = shop.place(16, shop.addPicture(900));
    for (int blow = 0; blow < 14; ++blow) {
        const Step step = QList{Step::Upload, Step::Submit, Step::Poll, Step::Download}.at(qsizetype(dice() % 4));
        shop.fake.spoil(step, Mishap(dice() % 8), int(1 + dice() % 2));
    }
    for (int round = 0; round < 12; ++round) {
        const qsizetype calls = shop.fake.calls().size() + qsizetype(dice() % 8);
        waitUntil([&] { return shop.fake.calls().size() >= calls || !shop.queue->isBusy(); });
        if (dice() % 3 == 0) shop.queue->cancel(ids.at(qsizetype(dice() % 16)));
        if (dice() % 2 == 0) shop.restart();
        for (const QString& id : ids) shop.queue->resume(id);
    }
    waitUntil([&] {
        for (const QString& id : ids) shop.queue->resume(id);
        return std::ranges::all_of(shop.queue->orders(), &Order::hasEnded);
    });
    QMap<int, FakeSubmit> taken;
    for (const FakeSubmit& submit : shop.fake.submits()) taken[submit.input["seed"].toInt()] = submit;
    CHECK(taken.size() == shop.fake.submitCount());
    for (const Order& order : shop.queue->orders()) {
        const int number = order.request.input["seed"].toInt();
        CHECK(order.isSent == taken.contains(number));
        if (order.state == State::Done) CHECK(shop.resultOf(order) == picture(taken[number].index));
        if (order.isSent && !order.isCancelAsked)
            CHECK((order.state == State::Done || order.state == State::Unknown || order.canFetchAgain));
    }
}
