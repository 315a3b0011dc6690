// `loot`: players drop a coin and pick it up again, on a schedule that does not wait for the replies. Then the daemon
// is killed, and every pack must hold what its replies said.
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::bench {

namespace {

constexpr int starting_coins = 1000;
constexpr Seconds reply_patience{60};

std::int64_t coins_in(const nlohmann::json& inventory) {
    std::int64_t coins = 0;
    for (const nlohmann::json& stack : inventory.at("items")) {
        coins += stack.at("quantity").get<std::int64_t>();
    }
    return coins;
}

class Looter final : public Player {
public:
    /// The time that each successful action took goes in `latencies`, in milliseconds.
    Looter(const Entry& entry, std::vector<double>& latencies) : Player(entry), latencies_(&latencies) {}

    void count_pack() { ask(Task::count, R"("op":"inventory")"); }

    /// Picks up until nothing is in reach.
    void sweep() { ask(Task::sweep, R"("op":"pickup")"); }

    void act() override {
        if (std::exchange(has_dropped_, !has_dropped_)) {
            ask(Task::pick_up, R"("op":"pickup")");
        } else {
            ask(Task::drop, fmt::format(R"("op":"drop","item":{},"quantity":1)", purse_));
        }
    }

    [[nodiscard]] bool is_idle() const { return waiting_.empty() || link.ending(); }

    /// What the last count found, with the actions that have been confirmed since.
    [[nodiscard]] std::int64_t coins() const { return coins_; }

private:
    enum class Task : std::uint8_t { count, drop, pick_up, sweep };

    void ask(Task task, std::string_view fields) {
        waiting_[++last_id_] = {task, Clock::now()};
        link.send(fmt::format(R"({{"id":{},{}}})", last_id_, fields));
    }

    void answered(const nlohmann::json& reply) override {
        const auto request = waiting_.extract(reply.value("id", std::int64_t{0}));
        if (request.empty()) {
            throw std::runtime_error{"the server sent a reply to no request: " + reply.dump()};
        }
        const auto [task, sent] = request.mapped();
        if (reply.at("ok") != true) {
            // A neighbour on the same spot may have been quicker.
            const bool found_nothing = task != Task::drop && reply.at("error").at("code") == "not_found";
            if (!found_nothing) {
                Player::answered(reply);
            }
        } else if (task == Task::count) {
            coins_ = coins_in(reply);
            purse_ = coins_ > 0 ? reply.at("items").at(0).at("id").get<std::int64_t>() : 0;
        } else {
            coins_ += task == Task::drop ? -1 : reply.at("quantity").get<std::int64_t>();
            latencies_->push_back(seconds_since(sent) * 1000);
            if (task == Task::sweep) {
                sweep();
            }
        }
    }

    std::vector<double>* latencies_;
    std::map<std::int64_t, std::pair<Task, Clock::time_point>> waiting_;
    std::int64_t last_id_ = 0;
    std::int64_t purse_ = 0;
    std::int64_t coins_ = 0;
    bool has_dropped_ = false;
};

void have_all(void (Looter::*task)(), const std::vector<Looter*>& looters, Swarm& swarm) {
    std::ranges::for_each(looters, task);
    wait_for(
        "replies", reply_patience, [&] { return std::ranges::all_of(looters, &Looter::is_idle); }, swarm.running());
}

void add_latencies(Report& report, std::vector<double> latencies, double seconds) {
    if (latencies.empty()) {
        throw std::runtime_error{"no drop or pickup was confirmed while the run was measured"};
    }
    report["actions_per_s"] = static_cast<double>(latencies.size()) / seconds;
    add_times(report, "reply", std::move(latencies));
}

/// Brings each of `looters` back into a daemon that has been started again, and counts its pack.
Faults audit(const std::vector<Looter*>& looters, Daemon& daemon) {
    std::vector<double> unused;
    std::vector<Looter*> returned;
    Swarm swarm{true};
    swarm.gather(static_cast<int>(looters.size()), [&](int bot) {
        auto looter =
            std::make_unique<Looter>(Entry{.server = daemon.endpoint(), .token = looters[bot]->token()}, unused);
        looter->stand_down();
        returned.push_back(looter.get());
        return looter;
    });
    have_all(&Looter::count_pack, returned, swarm);

    Faults faults;
    std::int64_t total = 0;
    for (std::size_t bot = 0; bot < looters.size(); ++bot) {
        total += returned[bot]->coins();
        if (returned[bot]->coins() != looters[bot]->coins()) {
            faults.add(fmt::format("player {} was told that it had {} coins, and has {} after a crash",
                                   looters[bot]->entity(), looters[bot]->coins(), returned[bot]->coins()));
        }
    }
    if (total != std::ssize(looters) * starting_coins) {
        faults.add(fmt::format("{} coins have become {}", looters.size() * starting_coins, total));
    }
    return faults;
}

} // namespace

int run_loot(const Options& options) {
    constexpr int most_for_one = 90; // The daemon allows a connection 100 requests a second.
    if (options.actions_per_second > most_for_one * options.players) {
        throw std::invalid_argument{fmt::format("{} players can make at most {} actions a second: lower --rate",
                                                options.players, most_for_one * options.players)};
    }
    allow_sockets(2 * options.players);
    const Scratch scratch;
    Plain plain = field_for(options.players);
    plain.drops = 0;
    plain.coins = starting_coins;
    write_world(scratch / "world", plain);
    fill_regions(scratch);
    std::optional<Daemon> daemon{std::in_place, options, scratch};

    std::vector<double> latencies;
    std::vector<Looter*> looters;
    Trial trial{"loot", options, &*daemon, true};
    trial.gather([&](const Entry& entry) {
        auto looter = std::make_unique<Looter>(entry, latencies);
        looters.push_back(looter.get());
        return looter;
    });
    have_all(&Looter::count_pack, looters, trial.swarm);
    trial.warm_up(Seconds{options.players / options.actions_per_second});

    latencies.clear();
    const Clock::time_point began = Clock::now();
    trial.measure();
    trial.report["offered_per_s"] = options.actions_per_second;
    add_latencies(trial.report, latencies, seconds_since(began));

    trial.swarm.act_every({});
    have_all(&Looter::sweep, looters, trial.swarm);
    trial.judge();

    daemon.reset(); // With SIGKILL.
    daemon.emplace(options, scratch);
    const Faults lost = audit(looters, *daemon);
    trial.report["items_conserved"] = lost.count == 0;
    trial.add_faults(lost);
    daemon->stop();
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
