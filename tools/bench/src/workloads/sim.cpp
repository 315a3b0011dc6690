// `sim`: the host at 30 Hz with its views and its storage thread, but no sockets.
#include "wildkeep/daemon/threaded_executor.hpp"
#include "wildkeep/daemon/tick_schedule.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/world.hpp"
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sqlite3.h>

namespace wildkeep::bench {

namespace {

/// What the allocator has handed out, but for SQLite's page cache, whose size does not follow the world's.
double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) - static_cast<double>(sqlite3_memory_used());
}

Report report_of(const TickProfile::Spread& spread) {
    return {{"mean", spread.mean}, {"p50", spread.p50}, {"p99", spread.p99}, {"max", spread.max}};
}

/// As `.perf json` gives it.
Report report_of(const TickProfile::Report& profile) {
    Report report{{"tick_hz", profile.tick_hz},
                  {"shedding", 0},
                  {"cpu", report_of(profile.cpu)},
                  {"wall", report_of(profile.wall)}};
    for (const TickProfile::Spread& phase : profile.phases) {
        report["phases"][std::string{phase.name}] = report_of(phase);
    }
    return report;
}

/// A player with no socket.
struct Seat {
    protocol::Encoding encoding{};
    std::int64_t entity = 0;
    std::vector<std::string> kept; ///< Until the witnesses are chosen.
    Witness* witness = nullptr;
};

class Simulation {
public:
    Simulation(const Options& options, const Scratch& scratch)
        : options_(&options), catalog_(load_catalog(scratch)), store_(value_or_throw(sqlite::open(scratch / "data"))) {}

    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() { executor_.stop(); }

    /// Returns how much the heap grew from an empty world to one with all its NPCs, saved and asleep.
    double populate() {
        host_ = value_or_throw(Host::start({.guests = true, .frame_rate = options_->frame_rate, .profile = &profile_},
                                           catalog_, *store_, executor_));
        const double before = heap_bytes();
        const auto all_spawned = [&] { return std::cmp_equal(host_->world().entities.count<Npc>(), options_->npcs); };
        wait_for("the NPCs to spawn", Seconds{180}, all_spawned, [&] {
            doze();
            profile_.begin_tick();
            host_->tick();
            profile_.end_tick();
        });
        schedule_ = daemon::TickSchedule{Clock::now()};
        // A commit or two later, what the first one needed has been freed.
        const Tick settled = host_->now() + std::chrono::seconds{1};
        run_until("the NPCs to be saved", [&] { return host_->counters().committed > settled; });
        return heap_bytes() - before;
    }

    void gather() {
        constexpr int most_joining = 100;
        run_until("the players to join", [&] {
            const int wanted = std::min(options_->players, joined_ + most_joining);
            for (auto bot = static_cast<int>(seats_.size()); bot < wanted; ++bot) {
                const Seat& seat = seats_.emplace_back(encoding_of(bot, *options_));
                host_->connect(connection_of(bot),
                               {.address = "127.0.0.1", .loopback = true, .encoding = seat.encoding});
                host_->receive(connection_of(bot), {.id = protocol::RequestId{0}, .op = protocol::Guest{}});
            }
            return joined_ == options_->players;
        });
        choose_witnesses();
    }

    void measure(Report& report) {
        spend(Seconds{options_->warm_up}, [&] { tick(); });
        verifier_.open();
        profile_.reset();
        frames_ = 0;
        const Seconds cpu = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
        const Clock::time_point began = Clock::now();
        spend(Seconds{options_->seconds}, [&] { tick(); });
        run_until("a frame that the witnesses could check", [&] { return verifier_.census().views > 0; });
        const double seconds = seconds_since(began);

        report["seconds"] = seconds;
        report["server_cpu_ms_per_s"] = (cpu_time(CLOCK_PROCESS_CPUTIME_ID) - cpu).count() * 1000 / seconds;
        report["frames_per_s"] = static_cast<double>(frames_) / seconds;
        report["dropped_clients"] = dropped_;
        report["refusals"] = refusals_;
        int awake = 0;
        host_->world().entities.for_each<Npc>([&](const Npc& npc) { awake += npc.thinks_at ? 1 : 0; });
        report["awake_npcs"] = awake;
        add_profile(report, report_of(profile_.report()));
        report["saving_max_ms"] = report.at("phases").at("saving").at("max").get<double>();
        add_verdict(report, verifier_, verifier_.verdict(false));
        add_held(report);
    }

private:
    static ConnectionId connection_of(int bot) { return static_cast<ConnectionId>(bot + 1); }

    void run_until(std::string_view what, const std::function<bool()>& done) {
        wait_for(what, Seconds{180}, done, [&] { tick(); });
    }

    void tick() {
        pause_until(schedule_.next_due());
        profile_.begin_tick();
        if (playing_) {
            steer();
        }
        const std::vector<protocol::Delivery> deliveries = host_->tick();
        profile_.end_tick();
        schedule_.advance(Clock::now());
        for (const protocol::Delivery& delivery : deliveries) {
            dropped_ += delivery.close ? 1 : 0;
            for (const std::string_view message : delivery.messages) {
                hear(seats_.at(std::to_underlying(delivery.connection) - 1), message);
            }
        }
    }

    void steer() {
        constexpr auto period = static_cast<int>(std::chrono::round<Ticks>(steering_period).count());
        for (auto bot = static_cast<int>(tick_number(host_->now()) % period); bot < options_->players; bot += period) {
            const auto [dx, dy] = Heading::pick(random_);
            host_->receive(connection_of(bot), {.op = action::Steer{{from_metres(dx), from_metres(dy)}}});
        }
    }

    void hear(Seat& seat, std::string_view message) {
        if (seat.witness != nullptr) {
            seat.witness->hear(message);
        } else if (!playing_) {
            seat.kept.emplace_back(message);
        }
        frames_ += is_frame(message) ? 1 : 0;
        if (is_reply(message) && seat.entity != 0) {
            ++refusals_;
        } else if (is_reply(message)) {
            seat.entity = nlohmann::json::parse(message).value("entity", std::int64_t{0});
            if (seat.entity == 0) {
                throw std::runtime_error{"the host would not let a player in: " + std::string{message}};
            }
            ++joined_;
        }
    }

    /// Scattered players seldom meet, so these are the leaders and the first few pairs that do.
    void choose_witnesses() {
        constexpr int most_pairs = 4;
        const auto add_witness = [&](Seat& seat) {
            if (seat.witness == nullptr) {
                seat.witness = &verifier_.add_witness(seat.entity, seat.encoding);
                std::ranges::for_each(seat.kept, [&](const std::string& message) { seat.witness->hear(message); });
            }
        };
        const Entities& entities = host_->world().entities;
        int pairs = 0;
        for (Seat& seat : seats_) {
            const auto self = static_cast<EntityId>(seat.entity);
            for (const Body* body : entities.near(entities.find(self)->place, 24 * metre)) {
                if (pairs < most_pairs && body->kind == EntityKind::player && body->id != self) {
                    add_witness(seat);
                    add_witness(*std::ranges::find(seats_, static_cast<std::int64_t>(body->id), &Seat::entity));
                    ++pairs;
                    break;
                }
            }
        }
        std::ranges::for_each(std::span{seats_}.first(leaders_among(options_->players) + 1), add_witness);
        std::ranges::for_each(seats_, [](Seat& seat) { seat.kept = std::vector<std::string>{}; });
        playing_ = true;
    }

    const Options* options_;
    std::shared_ptr<const Catalog> catalog_;
    TickProfile profile_;
    std::unique_ptr<Store> store_;
    daemon::ThreadedExecutor executor_;
    std::unique_ptr<Host> host_;
    daemon::TickSchedule schedule_{Clock::now()};

    Verifier verifier_;
    Random random_;
    std::vector<Seat> seats_;
    bool playing_ = false;
    int joined_ = 0;
    int dropped_ = 0;
    std::int64_t refusals_ = 0;
    std::int64_t frames_ = 0;
};

} // namespace

int run_sim(const Options& options) {
    const Scratch scratch;
    write_world(scratch / "world", {.width = options.width, .height = options.height, .npcs = options.npcs});
    Report report{{"workload", "sim"},
                  {"players", options.players},
                  {"npcs", options.npcs},
                  {"map_width", options.width},
                  {"map_height", options.height},
                  {"encoding", options.encoding},
                  {"frame_rate", options.frame_rate},
                  {"saved_to_disk", scratch.is_on_disk()}};

    Simulation simulation{options, scratch};
    fmt::print(stderr, "spawning {} NPCs\n", options.npcs);
    const double bytes = simulation.populate();
    // A sanitizer's allocator keeps no such figures.
    report["bytes_per_sleeping_npc"] = bytes > 0 ? Report(bytes / options.npcs) : Report{};
    fmt::print(stderr, "{} players are joining\n", options.players);
    simulation.gather();
    fmt::print(stderr, "warming up, then measuring for {} s\n", options.seconds);
    simulation.measure(report);
    return print_report(report, options.json);
}

} // namespace wildkeep::bench
