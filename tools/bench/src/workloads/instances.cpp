// `instances`: what idle dungeon instances cost the simulation, with no sockets and no storage.
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/snapshot.hpp"
#include "workloads/report.hpp"
#include "workloads/workloads.hpp"

#include <fmt/format.h>
#include <malloc.h>

namespace wildkeep::bench {

namespace {

class IdleInstances {
public:
    explicit IdleInstances(const std::filesystem::path& content) {
        const content::LoadResult loaded = content::load_world(content);
        if (!loaded.catalog || loaded.catalog->dungeons->instanced.size() == 0) {
            throw std::runtime_error{loaded.catalog ? "the world has no instanced building"
                                                    : document::describe_all(loaded.diagnostics)};
        }
        begin_world(world_, loaded.catalog, {.globals = Globals::seeded(1)});
    }

    [[nodiscard]] const World& world() const { return world_; }

    /// Returns the CPU time of the step, in milliseconds.
    double tick(std::span<const Input> inputs = {}) {
        const Seconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
        const std::vector<Outcome> outcomes = step(world_, inputs);
        const Seconds spent = cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
        for (const Outcome& outcome : outcomes) {
            if (!outcome) {
                throw std::runtime_error{outcome.error().message};
            }
        }
        take_unsaved(world_, Drift::all);
        world_.finish_tick();
        return spent.count() * 1000;
    }

    double execute(Order order) { return tick(std::array{Input{std::move(order)}}); }

    /// Lets all fall asleep first.
    double mean_idle_tick(Ticks span) {
        double total = 0;
        for (Ticks passed = -std::chrono::seconds{20}; passed < span; ++passed) {
            const double spent = tick();
            total += passed >= Ticks{} ? spent : 0;
        }
        return total / static_cast<double>(span.count());
    }

    /// A player comes, enters the world's first dungeon and logs out.
    void visit(int number) {
        const auto account = static_cast<AccountId>(number);
        execute(order::Join{.account = account, .name = fmt::format("bot{}", number)});
        const order::EnterDungeon enter{.target = world_.players.at(account),
                                        .dungeon = world_.catalog->dungeons->instanced.begin()->id};
        tick(std::array{Input{Order{enter}}, Input{Order{order::Leave{account}}}});
    }

private:
    World world_;
};

double megabytes_allocated() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

} // namespace

int run_instances(const Options& options) {
    const auto span = std::chrono::duration_cast<Ticks>(Seconds{options.seconds});
    IdleInstances bench{options.content};
    const World& world = bench.world();
    Report report{{"workload", "instances"}, {"tick_ms_with_none", bench.mean_idle_tick(span)}};
    report["reload_ms_with_none"] = bench.execute(order::UseCatalog{.catalog = world.catalog});
    const double megabytes = megabytes_allocated();
    const std::size_t npcs = world.entities.count<Npc>();
    for (int number = 1; number <= options.instances; ++number) {
        bench.visit(number);
    }
    report["tick_ms"] = bench.mean_idle_tick(span);
    report["instances"] = world.tables.instances.size();
    report["their_npcs"] = world.entities.count<Npc>() - npcs;
    report["their_mb"] = megabytes_allocated() - megabytes;
    report["reload_ms"] = bench.execute(order::UseCatalog{.catalog = world.catalog});
    double longest = 0;
    const Tick limit = world.now() + std::chrono::hours{1};
    while (!world.tables.instances.empty() && world.now() < limit) {
        longest = std::max(longest, bench.tick());
    }
    report["longest_tick_until_closed_ms"] = longest;
    return print_report(report, options.json);
}

} // namespace wildkeep::bench
