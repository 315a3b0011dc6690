// `describe`: the CPU time of one description, rendered afresh and from the cache, and of a whole `look`.
#include "system/clock.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/scenario/headless.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/sky.hpp"
#include "workloads/report.hpp"
#include "workloads/workloads.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

namespace wildkeep::bench {

namespace {

/// One room that has every kind of text, each a sentence long.
content::SourceFiles described_world() {
    const auto sentence_on = [](std::string_view topic) {
        return fmt::format("Here is a sentence of the usual length about {{color:cyan|{}}}, to be read once.", topic);
    };
    const auto variants = [&](std::span<const std::string_view> names) {
        Report table;
        for (const std::string_view name : names) {
            table[std::string{name}] = sentence_on(name);
        }
        return table;
    };
    Report description{{"base", sentence_on("the walls") + " " + sentence_on("the floor")},
                       {"time_variants", variants(enum_names<TimeOfDay>)},
                       {"season_variants", variants(enum_names<Season>)},
                       {"weather_effects", variants(enum_names<Weather>)},
                       {"mood", "calm"},
                       {"mood_descriptions", {{"calm", sentence_on("the mood")}}}};
    for (const char* conditions : {R"({"viewer_level": {"min": 1}})", R"({"viewer_tags": ["sage"]})",
                                   R"({"viewer_props": {"race": "elf"}})", R"({"viewer_items": "lamp"})"}) {
        description["conditional_details"].push_back(
            {{"text", sentence_on("the viewer")}, {"conditions", Report::parse(conditions)}});
    }
    for (int weight = 1; weight <= 8; ++weight) {
        description["random_details"].push_back({{"text", sentence_on("a detail")}, {"weight", weight}});
    }
    Report segment = Report::parse(R"({"id": "hall", "map": "land", "width": 64, "height": 64, "fill": "grass",
        "rooms": [{"id": "hall", "x1": 26, "y1": 26, "x2": 38, "y2": 38}]})");
    segment["rooms"][0]["description"] = description;
    return {{"world.toml", R"(start = { map = "land", x = 32.5, y = 32.5 }
map = [{ id = "land", width = 64, height = 64 }]
player = { tags = ["sage"], props = { race = "elf" }, starting_items = ["lamp"] })"},
            {"items/lamp.toml", R"(item = [{ id = "lamp" }])"},
            {"segments/hall.json", segment.dump()}};
}

class DescriptionTrial {
public:
    explicit DescriptionTrial(const Options& options) : each_(options.seconds / 3) {
        spdlog::set_level(spdlog::level::warn);
        Result<std::unique_ptr<scenario::Headless>> started = scenario::Headless::start(described_world());
        const Result<scenario::Client*> client =
            started ? (*started)->join("reader") : std::unexpected{started.error()};
        if (!client) {
            throw std::runtime_error{client.error().message};
        }
        server_ = std::move(*started);
        viewer_ = (*client)->self;
    }

    /// The mean microseconds of `work`, which returns how many spans it made. Ticks pass between batches, so that
    /// the random details, the hour and the weather change as they do in play.
    double measure(const std::function<std::size_t(const World&, const Character&)>& work) {
        constexpr int batch = 500;
        const World& world = server_->host().world();
        Seconds spent{};
        std::int64_t calls = 0;
        for (; spent < each_; calls += batch) {
            server_->tick();
            const Character& viewer = *world.entities.find<Character>(viewer_);
            const Seconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
            for (int i = 0; i < batch; ++i) {
                if (work(world, viewer) == 0) {
                    throw std::runtime_error{"a description came out empty"};
                }
            }
            spent += cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
        }
        return spent.count() * 1e6 / static_cast<double>(calls);
    }

private:
    Seconds each_;
    std::unique_ptr<scenario::Headless> server_;
    EntityId viewer_{};
};

} // namespace

int run_describe(const Options& options) {
    DescriptionTrial trial{options};
    Report report{{"workload", "describe"}};
    // Both find the room, the date and the weather, and judge the viewer, as a look does.
    report["render_us"] = trial.measure([](const World& world, const Character& viewer) {
        const DescriptionId id = locale_at(world, viewer.place).texts;
        const DescriptionKey key = description_key(world, viewer, id, sky_at(world, viewer.place).sky_state());
        return render((*world.catalog->scenery)[id], key).spans.size();
    });
    report["cached_us"] = trial.measure([](const World& world, const Character& viewer) {
        const DescriptionId id = locale_at(world, viewer.place).texts;
        return description_for(world, viewer, id, sky_at(world, viewer.place).sky_state()).spans.size();
    });
    report["look_us"] = trial.measure(
        [](const World& world, const Character& viewer) { return describe_surroundings(world, viewer).spans.size(); });
    return print_report(report, options.json);
}

} // namespace wildkeep::bench
