// The disk stalls, fills and loses its files under the daemon's own threads.
#include "simulation/checks.hpp"
#include "simulation/disk.hpp"
#include "support/game.hpp"
#include "support/waiting.hpp"
#include "wildkeep/daemon/threaded_executor.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <future>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// A guest on a host with a real storage thread.
struct Rig {
    Disk disk{1};
    std::atomic<bool> stalled = false;
    std::atomic<bool> stuck = false;
    std::unique_ptr<Store> store = sqlite::open_in_vfs(Disk::vfs_name).value();
    daemon::ThreadedExecutor executor;
    std::unique_ptr<Host> host;
    Client guest{.connection = ConnectionId{1}};
    std::int64_t last_request = 0;

    Rig() {
        spdlog::set_level(spdlog::level::off);
        disk.before_sync = [this] {
            stuck = stalled.load();
            stalled.wait(true);
        };
        host = Host::start({.guests = true}, content::load_world(yard_world()).catalog, *store, executor).value();
        host->connect(guest.connection, {"127.0.0.1", true});
        REQUIRE(reply_to(send(R"({"op": "guest"})")).ok);
    }

    ~Rig() {
        stall(false);
        executor.stop();
    }

    void stall(bool on) {
        stalled = on;
        stalled.notify_all();
    }

    /// On the storage thread, which alone may touch the disk.
    void set_faults(const Disk::Faults& faults) {
        executor.post(JobQueue::storage, [this, faults]() -> Completion {
            disk.faults = faults;
            return [] {};
        });
    }

    /// Also waits for the storage thread to catch up.
    bool has_vanished() {
        std::promise<bool> answer;
        std::future<bool> answered = answer.get_future();
        executor.post(JobQueue::storage, [this, answer = std::move(answer)]() mutable -> Completion {
            answer.set_value(disk.has_vanished());
            return [] {};
        });
        return answered.get();
    }

    std::int64_t send(std::string_view text) {
        protocol::Request request = protocol::decode_request(text);
        request.id = protocol::RequestId{++last_request};
        host->receive(guest.connection, std::move(request));
        return last_request;
    }

    std::int64_t take(std::string_view item) { return send(targeted("pickup", guest.sees(item, 0).at(0).id)); }

    void tick() {
        for (const protocol::Delivery& delivery : host->tick()) {
            for (const std::string_view message : delivery.messages) {
                guest.receive(std::string{message});
            }
        }
    }

    void tick_until(const std::function<bool()>& done) {
        REQUIRE(eventually([&] {
            if (!done()) {
                tick();
            }
            return done();
        }));
    }

    const Reply& reply_to(std::int64_t request) {
        tick_until([&] { return guest.replies.contains(request); });
        return guest.replies.at(request);
    }
};

} // namespace

TEST_CASE("while a sync hangs for five seconds, all 150 ticks run and only the reply that needs the disk waits") {
    Rig rig;
    rig.stall(true);
    const std::int64_t pickup = rig.take("sword");
    rig.tick();
    rig.tick_until([&] { return rig.stuck.load(); });

    // The sync ends only after these, so a tick that waited for it would never return.
    const Tick before = rig.host->now();
    for (int tick = 0; tick < 150; ++tick) {
        const std::int64_t ping = rig.send(R"({"op": "ping"})");
        rig.tick();
        REQUIRE(rig.guest.replies.contains(ping));
    }
    CHECK(rig.host->now() - before == 5s);
    CHECK_FALSE(rig.guest.replies.contains(pickup));
    CHECK(rig.reply_to(rig.take("pear")).code == "unavailable");

    rig.stall(false);
    CHECK(rig.reply_to(pickup).ok);
    rig.tick_until([&] { return !rig.host->saving_paused(); });
    CHECK(rig.reply_to(rig.take("pear")).ok);
}

TEST_CASE("when the disk fills, the last commit loads intact, and with room again saving resumes") {
    const std::int64_t room = GENERATE(0, 100, 4200, 9000);
    const bool gets_room = GENERATE(false, true);
    Rig rig;
    REQUIRE(rig.reply_to(rig.take("sword")).ok);
    rig.set_faults({.room = room});
    const std::int64_t pickup = rig.take("pear");
    rig.tick();
    rig.tick_until([&] { return rig.host->counters().committed < rig.host->now() - 4s; });
    CHECK(rig.host->saving_paused());
    CHECK_FALSE(rig.guest.replies.contains(pickup));
    CHECK(rig.reply_to(rig.take("ring")).code == "unavailable");
    if (gets_room) {
        rig.set_faults({});
        CHECK(rig.reply_to(pickup).ok);
    }

    rig.executor.stop();
    rig.disk.faults.dies_in = 0;
    rig.host.reset();
    rig.store.reset();
    rig.disk.cut_power();
    rig.disk.faults = {.room = 0};
    const std::unique_ptr<Store> store = sqlite::open_in_vfs(Disk::vfs_name).value();
    CHECK_NOTHROW(check_audit(*store));
    const std::vector<Stack> pack = store->find_carriers(std::nullopt, {}).value().characters.at(0).pack;
    CHECK(pack.size() == (gets_room ? 2 : 1));
    CHECK(pack.at(0).item.text() == "sword");
}

TEST_CASE("nothing is acknowledged into files that have vanished, wherever in a commit they go") {
    const int operations = GENERATE(range(1, 30));
    const bool come_back = GENERATE(false, true);
    CAPTURE(operations, come_back);
    Rig rig;
    rig.set_faults({.vanishes_in = operations});
    const std::int64_t pickup = rig.take("sword");
    rig.tick_until([&] { return rig.has_vanished() && rig.host->saving_paused(); });
    if (come_back) {
        rig.set_faults({});
        CHECK(rig.reply_to(pickup).ok);
    }

    rig.executor.stop();
    rig.host.reset();
    rig.store.reset();
    rig.disk.faults = {};
    const std::unique_ptr<Store> store = sqlite::open_in_vfs(Disk::vfs_name).value();
    CHECK_NOTHROW(check_audit(*store));
    const std::vector<Stack> pack = store->find_carriers(std::nullopt, {}).value().characters.at(0).pack;
    CHECK(pack.size() >= rig.guest.replies.count(pickup));
}
