// `wilds`: what a generated cell costs, and players who each run through new land.
#include "wildkeep/catalog/wilds.hpp"

#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

#include <cmath>

namespace wildkeep::bench {

namespace {

/// Keeps to one bearing, and swerves enough about it to get round trees.
class Runner : public Player {
public:
    explicit Runner(const Entry& entry) : Player(entry), swerves_{entry.seed}, bearing_(Heading::pick(swerves_)) {}

    void act() override {
        const Heading swerve = Heading::pick(swerves_);
        link.send(fmt::format(R"({{"op":"steer","dx":{},"dy":{}}})", std::lround(bearing_.dx * 1000 + swerve.dx * 800),
                              std::lround(bearing_.dy * 1000 + swerve.dy * 800)));
    }

private:
    Random swerves_;
    Heading bearing_;
};

/// Makes chunks that are spread all over the map, as a reader of the grid would.
void measure_generation(const Grid& grid, Report& report) {
    constexpr int tries = 4096;
    constexpr std::int64_t cells_in_a_chunk = squared(Wilderness::widest_area);
    const Rect& bounds = grid.bounds();
    Random random;
    const Seconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    for (int count = 0; count < tries; ++count) {
        static_cast<void>(grid.at({random.between(bounds.x1, bounds.x2), random.between(bounds.y1, bounds.y2)}));
    }
    const Seconds spent = cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
    const Grid::Tally tally = grid.chunk_tally();
    report["microseconds_per_cell"] = spent.count() * 1e6 / static_cast<double>(tally.made * cells_in_a_chunk);
    report["bytes_per_cell"] =
        static_cast<double>(grid.cache_bytes()) / static_cast<double>(tally.held * cells_in_a_chunk);
}

} // namespace

int run_wilds(const Options& options) {
    const Scratch scratch;
    copy_with_scattered_start(options.content, scratch / "world");
    const std::shared_ptr<const Catalog> catalog = load_catalog(scratch);
    const ContentId map = catalog->rules.start.space;
    if (catalog->wilds->maps.find(map) == nullptr) {
        throw std::runtime_error{fmt::format("players start in {}, which has no wilderness", map)};
    }
    Report generation;
    measure_generation(*catalog->spaces.find(map)->grid, generation);

    Daemon daemon{options, scratch};
    Trial trial{"wilds", options, &daemon};
    trial.report.update(generation);
    trial.gather([](const Entry& entry) { return std::make_unique<Runner>(entry); });
    trial.warm_up(steering_period);
    const auto chunks_made = [&] {
        return figure_before(daemon.ask(fmt::format("@wilderness.stats {}", map), trial.swarm.running()), " made");
    };
    const std::int64_t made_before = chunks_made();
    const Clock::time_point began = Clock::now();
    trial.measure();
    const std::int64_t made = chunks_made() - made_before;
    trial.report["chunks_made_per_s"] = static_cast<double>(made) / seconds_since(began);
    trial.judge();
    daemon.stop();
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
