// `store`: the CPU time of one `get`, `add` and `top(10)` from Lua on a large store, beside the same in SQLite.
#include "system/clock.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/snapshot.hpp"
#include "workloads/report.hpp"
#include "workloads/workloads.hpp"

#include <sqlite3.h>

namespace wildkeep::bench {

namespace {

constexpr int batch = 500;

/// Making the random key is part of each figure.
constexpr std::string_view store_script = R"(
local scores = world.store("scores")
local function repeated(operation)
  return { help = "-", usage = "KEYS", run = function(player, keys)
    keys = tonumber(keys)
    for _ = 1, 500 do assert(operation("player" .. math.random(keys))) end
  end }
end
return { commands = {
  time_get = repeated(function(key) return scores:get(key) end),
  time_add = repeated(function(key) return scores:add(key, math.random(100)) end),
  time_top = repeated(function() return scores:top(10)[10] end),
} }
)";

/// The mean microseconds of one in a batch. `between` is not counted.
double measure_batches(Seconds total, const std::function<void()>& work, const std::function<void()>& between = {}) {
    Seconds spent{};
    std::int64_t calls = 0;
    for (; spent < total; calls += batch) {
        const Seconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
        work();
        spent += cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
        if (between) {
            between();
        }
    }
    return spent.count() * 1e6 / static_cast<double>(calls);
}

/// Many keys share each score, as on a real leaderboard.
std::uint64_t first_score(Random& random) {
    return random.below(10'000);
}

void measure_wildkeep(const Options& options, Report& report) {
    const ScriptedContent content = with_scripts(
        content::load_world(content::SourceFiles{{"world.toml", R"(map = [{ id = "land", width = 8, height = 8 }])"},
                                                 {"scripts/rules/store.lua", std::string{store_script}}}));
    World world;
    begin_world(world, content.catalog, {Globals::seeded(1)}, content.scripts);
    const auto apply = [&](const Input& input) {
        const Outcome outcome = step(world, {&input, 1}).front();
        world.finish_tick();
        return outcome ? *outcome : throw std::runtime_error{outcome.error().message};
    };
    const EntityId player = apply(order::Join{AccountId{1}, "ada"}).entity;
    Random random{1};
    for (int key = 1; key <= options.keys; ++key) {
        apply(order::SetStoreEntry{"scores", fmt::format("player{}", key),
                                   JsonText{std::to_string(first_score(random))}});
        world.tables.stores.take_unsaved();
    }

    std::size_t most_saved = 0;
    for (const std::string operation : {"get", "add", "top"}) {
        report[operation + "_us"] = measure_batches(
            Seconds{options.seconds / 6},
            [&] { apply(Intent{player, action::Custom{"time_" + operation, std::to_string(options.keys)}}); },
            [&] { most_saved = std::max(most_saved, take_unsaved(world, Drift::when_due).tables.stores.size()); });
    }
    report["most_rows_saved_per_add"] = static_cast<double>(most_saved) / batch;
}

/// In memory, with prepared statements and an index by score, and called from C++.
void measure_sqlite(const Options& options, Report& report) {
    sqlite3* opened = nullptr;
    sqlite3_open(":memory:", &opened);
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> database{opened, sqlite3_close_v2};
    sqlite3_exec(opened,
                 "CREATE TABLE scores (key TEXT PRIMARY KEY, score INTEGER) WITHOUT ROWID; CREATE INDEX ranking ON "
                 "scores (score DESC, key); BEGIN",
                 nullptr, nullptr, nullptr);
    Random random{1};
    const auto prepared = [&](const char* sql) {
        sqlite3_stmt* made = nullptr;
        sqlite3_prepare_v2(opened, sql, -1, &made, nullptr);
        return [statement = std::shared_ptr<sqlite3_stmt>{made, sqlite3_finalize}, opened](std::uint64_t key,
                                                                                           std::uint64_t number) {
            const std::string name = fmt::format("player{}", key);
            sqlite3_bind_text(statement.get(), 1, name.data(), static_cast<int>(name.size()), nullptr);
            sqlite3_bind_int64(statement.get(), 2, static_cast<std::int64_t>(number));
            while (sqlite3_step(statement.get()) == SQLITE_ROW) {
            }
            if (sqlite3_reset(statement.get()) != SQLITE_OK) {
                throw std::runtime_error{sqlite3_errmsg(opened)};
            }
        };
    };
    const auto insert = prepared("INSERT INTO scores VALUES (?1, ?2)");
    for (int key = 1; key <= options.keys; ++key) {
        insert(key, first_score(random));
    }
    for (const auto& [operation, sql] :
         {std::pair{"get", "SELECT score FROM scores WHERE key = ?1"},
          std::pair{"add", "UPDATE scores SET score = score + ?2 WHERE key = ?1"},
          std::pair{"top", "SELECT key, score FROM scores ORDER BY score DESC, key LIMIT 10"}}) {
        const auto run = prepared(sql);
        report[fmt::format("sqlite_{}_us", operation)] = measure_batches(Seconds{options.seconds / 6}, [&] {
            for (int i = 0; i < batch; ++i) {
                run(1 + random.below(options.keys), 1 + random.below(100));
            }
        });
    }
}

} // namespace

int run_store(const Options& options) {
    Report report{{"workload", "store"}, {"keys", options.keys}};
    measure_wildkeep(options, report);
    measure_sqlite(options, report);
    return print_report(report, options.json);
}

} // namespace wildkeep::bench
