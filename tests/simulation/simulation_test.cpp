#include "simulation/simulation.hpp"
#include "support/test.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/ledger.hpp"

#include <fmt/ranges.h>

#include <cstdlib>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::optional<std::int64_t> number_from_environment(const char* name) {
    const char* text = std::getenv(name);
    if (text != nullptr && !(parse_integer(text) >= 0)) {
        FAIL(name << " must be a whole number");
    }
    return text != nullptr ? parse_integer(text) : std::nullopt;
}

} // namespace

TEST_CASE("seeded lives with crashes and a failing disk lose no item and no acknowledged action") {
    constexpr std::int64_t usual_seeds = 60;
    const std::optional<std::int64_t> chosen = number_from_environment("WILDKEEP_SEED");
    const std::int64_t first = chosen.value_or(1);
    const std::int64_t seeds = number_from_environment("WILDKEEP_SEEDS").value_or(chosen ? 1 : usual_seeds);
    std::map<std::string, std::int64_t> totals;
    for (std::int64_t seed = first; seed < first + seeds; ++seed) {
        INFO("To run this one again: WILDKEEP_SEED=" << seed << " test_simulation \"seeded lives*\"");
        const Life life = simulate(seed);
        INFO(life.failure);
        CHECK(life.failure.empty());
        for (const auto& [what, count] : life.counts) {
            totals[what] += count;
        }
    }
    if (seeds != usual_seeds) {
        fmt::print("In {} seeds: {}\n", seeds, totals);
    }
    if (seeds >= usual_seeds) {
        // So that it cannot pass by doing nothing. Only a migration makes an opening balance, and no guest lapses.
        std::vector<std::string_view> expected{
            "acknowledged", "crashes", "crashes in start-up", "writes lost", "ticks paused", ".reload", ".trace"};
        expected.insert(expected.end(),
                        {"casts", "deaths", "cleared rooms", "new instances", "entries to old instances",
                         "crashes with instances", "ticks with a party inside", "ticks with gear on", ".close_instance",
                         ".trigger", "script errors", "ticks with a medal"});
        expected.insert(expected.end(),
                        {"ticks of poison", "ticks of ward", "ticks of daze", "ticks of frailty", "absorbed blows",
                         "returns with an effect", "returns with mana spent", "saved merits", "saved banked",
                         "saved wins", "saved losses", "answers owed at a start", "scheduled runs", "late runs",
                         "runs owed at a start", "runs for several missed while down", "times that came round again"});
        expected.insert(expected.end(), {"tokens from nowhere to ground", "tokens from pack to pack",
                                         "tokens from pack to storage", "tokens from storage to pack",
                                         "tokens from pack to container", "tokens from container to pack",
                                         "tokens from storage to container", "tokens from container to storage"});
        expected.insert(expected.end(), enum_names<Cause>.begin() + 1, enum_names<Cause>.end());
        std::erase(expected, "lapsed");
        for (const std::string_view what : expected) {
            CAPTURE(what);
            CHECK(totals[std::string{what}] > 0);
        }
    }
}

TEST_CASE("a seed gives the same life every time") {
    const Life life = simulate(7);
    CHECK(simulate(8).transcript != life.transcript);
    const Life again = simulate(7);
    CHECK(again.transcript == life.transcript);
    CHECK(again.counts == life.counts);
}

TEST_CASE("the simulation catches a commit that is not synced, and a reply that comes before its commit") {
    const Sabotage sabotage = GENERATE(Sabotage::no_syncs, Sabotage::early_replies);
    bool caught = false;
    for (std::uint64_t seed = 1; seed <= 60 && !caught; ++seed) {
        caught = simulate(seed, sabotage).failure.contains("was acknowledged, but the database is at");
    }
    CHECK(caught);
}
