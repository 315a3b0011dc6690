#include "workloads/worlds.hpp"

#include "system/clock.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/core/geometry.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/world.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <toml++/toml.h>

#include <cmath>
#include <numbers>
#include <sstream>

namespace wildkeep::bench {

std::string regions_for(const Plain& plain, std::string_view pool, std::string_view id, int count) {
    constexpr int largest_region = 100'000;
    std::string text;
    for (int placed = 0; placed < count; placed += largest_region) {
        text +=
            fmt::format("[[spawn]]\nid = \"{1}_{2}\"\n{0} = [\"{1}\"]\nmax = {3}\n"
                        "areas = [{{ x1 = 0, y1 = 0, x2 = {4}, y2 = {5} }}]\n",
                        pool, id, placed, std::min(count - placed, largest_region), plain.width - 1, plain.height - 1);
    }
    return text;
}

int side_for(int entities) {
    constexpr double area_for_each_entity = std::numbers::pi * 32 * 32 / 100;
    return static_cast<int>(std::lround(std::sqrt(entities * area_for_each_entity)));
}

Plain field_for(int players) {
    const int side = side_for(8 * players);
    return {.width = side, .height = side, .npcs = 5 * players, .drops = 2 * players};
}

void write_world(const std::filesystem::path& folder, const Plain& plain) {
    const std::string pack = plain.coins > 0 ? fmt::format(R"({{ item = "coin", quantity = {} }})", plain.coins) : "";
    write_text(folder / "world.toml",
               fmt::format("name = \"Benchmark\"\nseed = 1\nstart = {{ map = \"plain\", x = 0.5, y = 0.5 }}\n"
                           "[player]\nspeed = 4\nstart_spread = {}\nstarting_items = [{}]\n"
                           "[[map]]\nid = \"plain\"\nwidth = {}\nheight = {}\n",
                           max_coordinate, pack, plain.width, plain.height));
    write_text(folder / "mobiles/deer.toml", "speed = 1.5\nroams = true\n");
    write_text(folder / "items/coin.toml", "stackable = true\n");
    write_text(folder / "items/stone.toml", "decays = false\n");
    const std::string regions =
        regions_for(plain, "mobile_ids", "deer", plain.npcs) + regions_for(plain, "item_ids", "stone", plain.drops);
    if (!regions.empty()) {
        write_text(folder / "spawns/plain/all.toml", regions);
    }
}

void copy_with_scattered_start(const std::filesystem::path& from, const std::filesystem::path& to) {
    document::Diagnostics diagnostics;
    const std::optional<content::SourceFiles> files = content::read_world_files(from, diagnostics);
    if (!files || !content::load_world(*files).catalog) {
        throw std::runtime_error{
            fmt::format("{0} is not a world that loads; `wildkeep check {0}` says why", from.string())};
    }
    if (!files->contains("world.toml")) {
        throw std::runtime_error{fmt::format("{} has no world.toml", from.string())};
    }
    for (const auto& [name, bytes] : *files) {
        write_text(to / name, bytes);
    }
    toml::table world = toml::parse(files->at("world.toml"));
    world.emplace<toml::table>("player");
    world["player"].as_table()->insert_or_assign("start_spread", max_coordinate);
    write_text(to / "world.toml", (std::ostringstream{} << world).str());
}

std::shared_ptr<const Catalog> load_catalog(const Scratch& scratch) {
    spdlog::set_level(spdlog::level::off);
    content::LoadResult loaded = content::load_world(scratch / "world");
    if (!loaded.catalog) {
        std::string lines;
        for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
            lines += "\n" + document::describe(diagnostic);
        }
        throw std::runtime_error{"the world does not load:" + lines};
    }
    return std::move(loaded.catalog);
}

std::size_t fill_regions(const Scratch& scratch) {
    constexpr Ticks past_a_region_check = std::chrono::seconds{11};
    const std::shared_ptr<const Catalog> catalog = load_catalog(scratch);
    const std::unique_ptr<Store> store = value_or_throw(sqlite::open(scratch / "data"));
    InlineExecutor workers;
    const std::unique_ptr<Host> host = value_or_throw(Host::start({}, catalog, *store, workers));
    host->run_console_command("wildkeep-bench", ".initial_spawn", [](const Result<std::string>&) {});

    const Tick filled = host->now() + past_a_region_check;
    const auto tick = [&] { host->tick(); };
    wait_for("the regions to fill", Seconds{180}, [&] { return host->now() >= filled; }, tick);
    host->stop();
    wait_for("the world to be saved", Seconds{180}, [&] { return host->stopped().has_value(); }, tick);
    value_or_throw(*host->stopped());
    return host->world().entities.count<Npc>();
}

} // namespace wildkeep::bench
