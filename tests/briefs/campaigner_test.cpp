#include "tests/briefs/fox_project.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/campaigner.h"
#include "tests/briefs/fox_films.h"

#include <QDeadlineTimer>
#include <QJsonDocument>

using namespace cw;
using namespace cw::test;
using Step = FakeProvider::Step;
using Mishap = FakeProvider::Mishap;

namespace {

void runUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer patience(std::chrono::minutes(2));
    QTimer pulse;
    pulse.start(10);
    while (!condition() && !patience.hasExpired()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    REQUIRE(condition());
}

/// A move set of the fox, run with no window.
struct SetRun : FoxProject {
    explicit SetRun(const QString& actions) {
        brief().actions = actions;
        fal.enterEnvironment();
        fal.serveWith(filmByPrompt());
        accounts = std::make_unique<Accounts>();
        open();
    }

    /// As a new process would.
    void open() {
        campaigner.reset();
        orders.reset();
        orders = std::make_unique<OrderQueue>(*accounts, Patience{.firstWait = std::chrono::milliseconds(5)});
        orders->attach(store);
        campaigner = std::make_unique<Campaigner>(
            *orders, appraiser, [this]() -> const Project& { return project; }, [this] { return store; });
    }
    void start(const QStringList& models = {seedance}) {
        campaigner->start(prepareCampaign(plan(models), *store, Job()));
    }
    /// Until nothing more will happen by itself.
    void finish() {
        bool isHeard = false;
        QObject listener;
        QObject::connect(campaigner.get(), &Campaigner::changed, &listener, [&] { isHeard = true; });
        campaigner->reconsider();
        runUntil([&] {
            std::ignore = standing();
            return isHeard && !campaigner->isRunning("fox") && !orders->isBusy() && !appraiser.isBusy();
        });
    }
    void resume() {
        REQUIRE(standing().rest);
        campaigner->resume("fox");
        finish();
    }
    [[nodiscard]] SetStanding standing() const { return campaigner->standing("fox"); }
    [[nodiscard]] double price() const { return costsOf(plan()).first().dollars; }

    FakeProvider fal;
    std::unique_ptr<Accounts> accounts;
    Appraiser appraiser;
    std::unique_ptr<OrderQueue> orders;
    std::unique_ptr<Campaigner> campaigner;
};

}  // namespace

TEST_CASE("A good action stops at three clips and a hopeless one at five, within what was forecast") {
    SetRun set("walk,run");
    const SetForecast forecast = set.campaigner->forecast(set.plan());
    CHECK(forecast.least.size() == 6);
    CHECK(forecast.most.size() == 10);
    set.start({seedance, wan});
    set.finish();
    const SetStanding standing = set.standing();
    CHECK(standing.moves[0].halt == Halt::Enough);
    CHECK(standing.moves[0].tally.attempts == 3);
    CHECK(standing.moves[1].halt == Halt::Attempts);
    CHECK_FALSE(standing.rest);
    QSet<QByteArray> requests;
    for (const FakeSubmit& submit : set.fal.submits()) requests.insert(QJsonDocument(submit.input).toJson());
    CHECK(requests.size() == 8);
    CHECK(set.fal.submitCount() == 8);
    CHECK(standing.dollars == Approx(spendingOf(set.orders->orders()).spent));

    const QList<Keeping> best = bestOfEach(standing.moves, set.project, "fox");
    REQUIRE(best.size() == 1);
    CHECK(best[0].casting.action == "walk");
    CHECK(withKept(set.project, "fox", best).characters[0].set.mirrors);
    CHECK(set.campaigner->forecast(set.plan()).least.size() == 3);  // the walk is not bought again
}

TEST_CASE("A kept clip counts and a rejected one does not, but no verdict orders anything once the set has ended") {
    SetRun set("walk,run");
    set.brief().enough = 1;
    set.brief().attempts = 2;
    set.start();
    set.finish();
    REQUIRE(set.fal.submitCount() == 3);
    set.project.generating.verdicts = {{set.standing().moves[0].best->asset, false},
                                       {set.standing().moves[1].best->asset, true}};
    set.finish();
    CHECK(set.fal.submitCount() == 3);
    CHECK(set.standing().moves[0].tally.acceptable == 0);
    CHECK(set.standing().moves[1].halt == Halt::Enough);
    set.resume();
    CHECK(set.fal.submitCount() == 4);
}

TEST_CASE("Each action gets a clip before the budget ends the set, and a larger budget alone orders nothing") {
    SetRun set("walk,idle");
    const bool isOwnLimit = GENERATE(false, true);
    (isOwnLimit ? set.brief().limit : set.project.generating.budget) = 2.5 * set.price();
    set.start();
    set.project.generating.budget = 50;  // as an undo might
    set.finish();
    CHECK(set.fal.submitCount() == 2);
    for (const MoveStanding& move : set.standing().moves) CHECK(move.tally.attempts == 1);
    CHECK(set.standing().rest.has_value() == !isOwnLimit);
}

TEST_CASE("After a restart the open orders arrive, and the rest of the frozen plan waits for Continue") {
    SetRun set("walk");
    set.fal.keepJobs(FakeProvider::Phase::Running);
    set.start();
    REQUIRE(set.fal.waitFor(Step::Poll));
    const Campaign frozen = set.campaigner->campaignOf("fox");
    set.open();
    set.brief().details = "wearing a hat";
    set.fal.keepJobs(FakeProvider::Phase::Done);
    set.finish();
    CHECK(set.campaigner->campaignOf("fox") == frozen);
    CHECK(set.fal.submitCount() == 1);
    CHECK(set.standing().moves[0].tally.acceptable == 1);
    set.resume();
    REQUIRE(set.fal.submitCount() == 3);
    CHECK(set.fal.submits()[2].input["prompt"] == set.fal.submits()[0].input["prompt"]);
}

TEST_CASE("No credit or a bad key stops the whole set with its reason, and costs no attempt") {
    SetRun set("walk");
    set.fal.spoil(Step::Submit, GENERATE(Mishap::NoCredit, Mishap::BadKey), FakeProvider::always);
    set.start();
    set.finish();
    CHECK(set.fal.count(Step::Submit) == 1);
    CHECK(set.standing().problem);
    CHECK(set.standing().moves[0].isPaused);
    set.fal.spoil(Step::Submit, Mishap::NoCredit, 0);
    set.resume();
    CHECK(set.fal.submitCount() == 3);
    CHECK(set.standing().moves[0].tally.attempts == 3);
}

TEST_CASE("A result that is no clip stops its action after one attempt and says why, while the others go on") {
    SetRun set("death,walk");
    set.fal.serveWith([&, film = filmByPrompt()](const FakeSubmit& submit) {
        return submit.input["prompt"].toString().contains("collapses") ? QList<FakeFile>{{"no clip"}} : film(submit);
    });
    set.start();
    set.finish();
    const MoveStanding death = set.standing().moves[0];
    CHECK(death.halt == Halt::Refused);
    CHECK(death.problem);
    CHECK(set.fal.submitCount() == 1 + 3);
}

TEST_CASE("A lost answer uses up an attempt, and is not sent again") {
    SetRun set("walk");
    set.brief().attempts = 1;
    set.fal.spoil(Step::Submit, Mishap::Drop);
    set.start();
    set.finish();
    CHECK(set.orders->orders().first().state == Order::State::Unknown);
    CHECK(set.standing().moves[0].halt == Halt::Attempts);
    CHECK(set.fal.submitCount() == 1);
}

TEST_CASE("Stop, a cancelled order and a deleted character each end the ordering") {
    SetRun set("walk");
    set.fal.keepJobs(FakeProvider::Phase::Queued);
    set.start();
    REQUIRE(set.fal.waitFor(Step::Poll));
    SECTION("stop") {
        set.campaigner->stop("fox");
    }
    SECTION("cancel") {
        set.orders->cancel(set.orders->orders().first().id);
    }
    SECTION("delete") {
        set.project.characters.clear();
    }
    set.fal.keepJobs(FakeProvider::Phase::Done);
    set.finish();
    CHECK(set.fal.submitCount() == 1);
}

TEST_CASE("A new picture of the character starts the count again, and the old plan cannot be continued") {
    SetRun set("walk");
    set.project.generating.budget = 1.5 * set.price();
    set.start();
    set.finish();
    set.project.generating.budget = 20;
    REQUIRE(set.standing().rest);
    set.design().guise.picture = set.add(foxPicture().scaled(330, 260), "stout.png");
    CHECK_FALSE(set.standing().rest);
    CHECK(set.campaigner->forecast(set.plan()).least.size() == 3);
}

TEST_CASE("A direction with no still is shown and left out, and a word that is no direction is refused") {
    SetRun set("walk");
    set.brief().directions = "e,n";
    CHECK_FALSE(set.standing().moves[1].hasStill);
    CHECK(prepareCampaign(set.plan(), *set.store, Job()).lines.size() == 1);
    set.brief().directions = "e,sideways";
    CHECK(errorFrom([&] { set.start(); }).cause.contains("sideways"));
}

TEST_CASE("Undoing a Keep while the set runs orders nothing, and rejecting that clip orders another") {
    SetRun set("run");
    set.brief().enough = 1;
    set.brief().attempts = 1;
    set.start();
    set.finish();
    const QString poor = set.standing().moves[0].best->asset;
    set.project.generating.verdicts[poor] = true;
    set.brief().actions = "run,walk";
    set.fal.keepJobs(FakeProvider::Phase::Running);
    set.start();
    REQUIRE(set.fal.waitFor(Step::Submit, 2));
    const bool isRejected = GENERATE(false, true);
    set.project.generating.verdicts.clear();
    if (isRejected) set.project.generating.verdicts[poor] = false;
    set.fal.keepJobs(FakeProvider::Phase::Done);
    set.finish();
    CHECK(set.fal.submitCount() == (isRejected ? 3 : 2));
}

TEST_CASE("A filter's refusal is not tried again until Continue") {
    SetRun set("walk");
    set.fal.endWith(FakeProvider::Outcome::Refused, 1);
    set.start();
    set.finish();
    CHECK(set.fal.submitCount() == 1);
    set.resume();
    CHECK(set.standing().moves[0].halt == Halt::Enough);
    CHECK(set.standing().moves[0].tally.attempts == 4);
}

TEST_CASE("A busy provider only slows the set, and a key that fails while a clip is made only pauses it") {
    SetRun set("walk");
    const bool isLockedOut = GENERATE(false, true);
    set.fal.setRetryAfter(0);
    set.fal.spoil(isLockedOut ? Step::Poll : Step::Submit, isLockedOut ? Mishap::BadKey : Mishap::Busy,
                  isLockedOut ? 1 : 3);
    set.start();
    set.finish();
    CHECK(set.standing().problem.has_value() == isLockedOut);
    if (isLockedOut) set.resume();
    CHECK(set.standing().moves[0].halt == Halt::Enough);
    CHECK(set.fal.submitCount() == 3);
}
