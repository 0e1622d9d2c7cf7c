// What holds for every provider.

#include "tests/providers/trial.h"

#include <future>

using namespace cw;
using namespace cw::test;
using namespace std::chrono_literals;

namespace {

bool isPaid(const Trial& trial) {
    return !serviceNamed(trial.id)->isOwnServer();
}

}  // namespace

TEST_CASE("One submit brings the result, byte for byte") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    const Trial trial(name);
    const Standing done = trial.run();
    REQUIRE(done.state == Standing::State::Done);
    REQUIRE(done.outputs.size() == 1);
    CHECK(trial.download(done.outputs[0]) == trial.result);
    CHECK(trial.fake.count(Step::Submit) == 1);
    CHECK(trial.fake.count(Step::Other) == 0);
}

TEST_CASE("A submit whose answer is lost is unknown, and reaches the provider once") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    int submits = 0;
    for (const Mishap mishap :
         {Mishap::Drop, Mishap::CutOff, Mishap::Garbled, Mishap::BadGateway, Mishap::Unavailable}) {
        CAPTURE(mishap);
        trial.fake.spoil(Step::Submit, mishap);
        const Setback setback = setbackFrom([&] { trial.submit(); });
        CHECK(setback.kind == Kind::NoAnswer);
        CHECK(setback.mayBeBilled == isPaid(trial));
        CHECK(setback.retryAfter == (mishap == Mishap::Unavailable ? 1s : 0s));
        CHECK_FALSE(setback.message().contains('<'));
        CHECK(trial.fake.count(Step::Submit) == ++submits);
    }
}

TEST_CASE("A submit that is turned away says why, and costs nothing") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.setRetryAfter(7);
    const auto setbackOf = [&](Mishap mishap) {
        trial.fake.spoil(Step::Submit, mishap);
        const Setback setback = setbackFrom([&] { trial.submit(); });
        CHECK(setback.subject == serviceNamed(trial.id)->label);
        CHECK(setback.mayBeBilled == (name == "fal" && mishap == Mishap::BadInput));
        CHECK_FALSE(setback.message().contains("dummy"));
        return setback;
    };
    const Setback busy = setbackOf(Mishap::Busy);
    CHECK(busy.kind == Kind::Busy);
    CHECK(busy.retryAfter == 7s);
    CHECK(setbackOf(Mishap::BadKey).kind == Kind::BadKey);
    const Setback broke = setbackOf(Mishap::NoCredit);
    CHECK(broke.kind == Kind::NoCredit);
    CHECK(broke.cause.contains("out of credit"));
    const Setback bad = setbackOf(Mishap::BadInput);
    CHECK(bad.kind == Kind::BadInput);
    CHECK(bad.cause.contains(name == "comfyui" ? "sprites.safetensors" : "too small"));
    CHECK(setbackOf(Mishap::Expired).kind == Kind::BadInput);
    CHECK(trial.fake.count(Step::Submit) == 5);
    CHECK(trial.fake.submitCount() == 0);
}

TEST_CASE("With nobody listening, a submit is known not to have been sent") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    const ClosedPort closed;
    trial.provider = makeProvider(trial.id, {trial.fake.key(), closed.address()});
    const Setback setback = setbackFrom([&] { trial.submit(); });
    CHECK(setback.kind == Kind::NotSent);
    CHECK_FALSE(setback.mayBeBilled);
}

TEST_CASE("A refusal and an empty result are told apart") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.endWith(Outcome::Empty);
    const Setback empty = setbackFrom([&] { trial.run(); });
    CHECK(empty.kind == Kind::Empty);
    CHECK(empty.mayBeBilled == isPaid(trial));
    if (name == "comfyui") return;  // it has no filter
    for (const Outcome outcome : {Outcome::Refused, Outcome::Blacked}) {
        trial.fake.endWith(outcome);
        const Setback refused = setbackFrom([&] { trial.run(); });
        CHECK(refused.kind == Kind::Refused);
        CHECK(refused.cause.contains("content filter"));
    }
}

TEST_CASE("Testing a key is free, and tells a good one from a bad one") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    CHECK_NOTHROW(trial.provider->checkAccount(trial.job));
    trial.fake.spoil(Step::Check, Mishap::Garbled);
    CHECK(setbackFrom([&] { trial.provider->checkAccount(trial.job); }).kind == Kind::NoAnswer);
    if (isPaid(trial))
        CHECK(setbackFrom([&] {
                  makeProvider(trial.id, {"another-key", trial.fake.address()})->checkAccount(trial.job);
              }).kind == Kind::BadKey);
    CHECK(trial.fake.calls().size() == trial.fake.count(Step::Check));
}

TEST_CASE("A call that the server holds open can be cancelled") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.hold(Step::Submit);
    auto submit = std::async(std::launch::async, [&] { return trial.submit(); });
    CHECK(trial.fake.waitFor(Step::Submit));
    trial.job.cancel();
    CHECK_THROWS_AS(submit.get(), Cancelled);
    CHECK_THROWS_AS(trial.submit(), Cancelled);
    CHECK(trial.fake.count(Step::Submit) == 1);
}

TEST_CASE("A job is followed through every state, with a restart before each poll") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.keepJobs(Phase::Queued);
    Standing standing = trial.submit();
    CHECK(standing.remoteId == trial.fake.submits()[0].id);
    using enum Standing::State;
    for (const auto& [phase, state] : {std::pair{Phase::Queued, Queued},
                                       {Phase::Running, Running},
                                       {Phase::UnknownWord, Running},
                                       {Phase::Done, Done},
                                       {Phase::Done, Done}}) {
        trial.fake.keepJobs(phase);
        const QByteArray journal = QJsonDocument(standing.ticket).toJson();
        CHECK_FALSE(journal.contains("dummy"));
        trial.provider = makeProvider(trial.id, trial.fake.account());
        standing = trial.poll({.ticket = QJsonDocument::fromJson(journal).object()});
        CHECK(standing.state == state);
    }
    CHECK(trial.download(standing.outputs.value(0)) == trial.result);
    CHECK(trial.fake.count(Step::Submit) == 1);
}

TEST_CASE("A poll that goes wrong does not end the job") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    const Standing standing = trial.submit();
    for (const Step step : name == "fal" ? QList{Step::Poll, Step::Result} : QList{Step::Poll})
        for (const Mishap mishap :
             {Mishap::Drop, Mishap::CutOff, Mishap::Garbled, Mishap::BadGateway, Mishap::Unavailable, Mishap::Busy}) {
            CAPTURE(step, mishap);
            trial.fake.spoil(step, mishap, FakeProvider::always);
            const Setback setback = setbackFrom([&] { trial.poll(standing); });
            CHECK(setback.kind == (mishap == Mishap::Busy ? Kind::Busy : Kind::NoAnswer));
            CHECK(setback.mayBeBilled == isPaid(trial));
            trial.fake.spoil(step, mishap, 0);
        }
    trial.fake.spoil(Step::Poll, Mishap::BadInput);
    CHECK(setbackFrom([&] { trial.poll(standing); }).kind == Kind::NoAnswer);
    CHECK(trial.poll(standing).state == Standing::State::Done);
    trial.fake.forgetJobs();
    CHECK(setbackFrom([&] { trial.poll(standing); }).kind == Kind::Gone);
    CHECK(trial.fake.count(Step::Submit) == 1);
}

TEST_CASE("A model that fails says why, and is billed as its provider bills") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.endWith(Outcome::Failed);
    const Setback setback = setbackFrom([&] { trial.run(); });
    CHECK(setback.kind == Kind::Failed);
    CHECK(setback.cause.contains("out of memory"));
    CHECK(setback.mayBeBilled == (name == "replicate" || name == "runpod"));
}

TEST_CASE("A cancel stops a running job, and one that comes too late keeps the result") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.keepJobs(Phase::Running);
    const Standing stopped = trial.submit();
    trial.provider->cancel(stopped.ticket, trial.job);
    CHECK(setbackFrom([&] { trial.poll(stopped); }).kind == Kind::Withdrawn);

    trial.orderId = QUuid::createUuid().toString(QUuid::WithoutBraces);
    const Standing late = trial.submit();
    if (name == "runway")
        trial.fake.finishJob(1);
    else
        trial.fake.loseCancelRaces();
    trial.provider->cancel(late.ticket, trial.job);
    CHECK(trial.download(trial.poll(late).outputs.value(0)) == trial.result);

    trial.fake.forgetJobs();
    CHECK_NOTHROW(trial.provider->cancel(late.ticket, trial.job));
}

TEST_CASE("A download that is cut off or has expired leaves no file, and can be tried again") {
    const QString name = GENERATE(QUEUED_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.pointElsewhere(Step::Download, trial.fake.address());
    const Output output = trial.run().outputs.value(0);
    for (const auto& [mishap, kind] : {std::pair{Mishap::CutOff, Kind::NoAnswer},
                                       {Mishap::Drop, Kind::NoAnswer},
                                       {Mishap::BadGateway, Kind::NoAnswer},
                                       {Mishap::Expired, Kind::Gone},
                                       {Mishap::Busy, Kind::Busy}}) {
        CAPTURE(mishap);
        trial.fake.spoil(Step::Download, mishap, FakeProvider::always);
        CHECK(setbackFrom([&] { trial.download(output); }).kind == kind);
        CHECK(entriesOf(trial.folder.path()).isEmpty());
        trial.fake.spoil(Step::Download, mishap, 0);
    }
    CHECK(trial.download(output) == trial.result);
}

TEST_CASE("Only ComfyUI can find a lost submit, and the others make no guess") {
    const QString name = GENERATE(QUEUED_PROVIDERS, BLOCKING_PROVIDERS);
    CAPTURE(name);
    Trial trial(name);
    trial.fake.spoil(Step::Submit, Mishap::Drop);
    setbackFrom([&] { trial.submit(); });
    CHECK(trial.provider->search(trial.orderId, trial.job).has_value() == (name == "comfyui"));
}

TEST_CASE("Every service has a provider, and an unknown one is named") {
    for (const Service& service : services()) CHECK(makeProvider(service.id, {}) != nullptr);
    CHECK(errorFrom([] { std::ignore = makeProvider("fall", {}); }).subject == "fall");
}
