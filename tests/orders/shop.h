#pragma once

#include "tests/support/files.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/project/store.h"
#include "tests/support/fakes/fake_provider.h"

template <> struct Catch::StringMaker<cw::Order::State> {
    static std::string convert(cw::Order::State state) { return wordOf(state).toStdString(); }
};

namespace cw::test {

using Step = FakeProvider::Step;
using Mishap = FakeProvider::Mishap;
using Phase = FakeProvider::Phase;
using State = Order::State;

constexpr double price = 0.25;

void waitUntil(const std::function<bool()>& condition);
/// A small PNG, another for each number.
[[nodiscard]] QByteArray picture(int number);
/// What the `ffmpeg` program makes of these arguments, in a file with this ending.
[[nodiscard]] QByteArray encoded(const QString& arguments, const QString& ending);
/// The files below `folder` that hold `text`.
[[nodiscard]] QStringList filesHolding(const QString& folder, const QString& text);

/// A project, its queue and a fake provider, with waits of milliseconds.
struct Shop {
    explicit Shop(const QString& providerId = "fal");

    /// As a restart does, with the accounts that the environment now gives.
    void open(const QString& path, Opening opening = Opening::Saved);
    void close();
    void restart() { open(home); }

    [[nodiscard]] Draft draft(int seed = 1, const QString& image = {}) const;
    QStringList place(int count = 1, const QString& image = {});
    [[nodiscard]] QString addPicture(int number) const;
    void settle() const;
    /// Places one, and waits for what comes of it.
    Order outcome(Medium medium = Medium::Image);

    [[nodiscard]] Order order(int index = 0) const { return queue->orders().at(index); }
    [[nodiscard]] int count(State state) const {
        return int(std::ranges::count(queue->orders(), state, &Order::state));
    }
    [[nodiscard]] Spending spending() const { return spendingOf(queue->orders()); }
    [[nodiscard]] QByteArray resultOf(const Order& done) const {
        return bytesOf(store->assets().pathOf(done.results.value(0)));
    }
    [[nodiscard]] QString journalPath() const { return home + "/journal.jsonl"; }

    QString provider;
    FakeProvider fake;
    QTemporaryDir folder;
    QString home = folder.filePath("Rénard's game");
    Patience patience{
        .firstWait = std::chrono::milliseconds(2), .longestWait = std::chrono::milliseconds(20), .tries = 4};
    std::unique_ptr<Accounts> accounts;
    std::shared_ptr<Store> store;
    std::unique_ptr<OrderQueue> queue;
};

}  // namespace cw::test
