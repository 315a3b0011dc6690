// `flood`: honest players walk about a large town, while others send the dearest legal requests as fast as they may.
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::bench {

namespace {

/// The town's north-west corner is a market, where the flooders stand among this many piles.
constexpr int market_side = 48;
constexpr int market_piles = 1500;
constexpr int about_walkers = 40;
constexpr int walk_metres = 81;

constexpr std::string_view flood_script = R"(
return { commands = { ponder = { help = "Counts.", run = function()
  local sum = 0
  for i = 1, 240000 do sum = sum + i end
  return tostring(sum)
end } } }
)";

/// The field as a town in a wilderness, with two buildings for each player and fences that paths must go round.
void write_town(const std::filesystem::path& folder, const Plain& plain, int players) {
    write_world(folder, plain);
    const int side = plain.width;
    write_text(folder / "world.toml",
               fmt::format("seed = 1\nstart = {{ map = \"plain\", x = {0}.5, y = {0}.5 }}\n"
                           "map = [{{ id = \"plain\", wilderness = {{ seed = 7 }} }}]\n[player]\nspeed = 4\n"
                           "start_spread = {1}\nstarting_items = [{{ item = \"coin\", quantity = 100000 }}]\n",
                           side / 2, side / 2 - 1));
    write_text(folder / "biomes/heath.toml", "[[biome]]\nid = \"heath\"\nterrain = \"grass\"\n");
    write_text(folder / "scripts/rules/ponder.lua", flood_script);
    write_text(folder / "interiors/hut.yaml",
               "{ id: hut, width: 3, height: 3, fill: floor, entrance: { x: 1.5, y: 1.5 } }");
    write_text(folder / "items/pebble.toml", "name = \"a small grey pebble\"\ndecays = false\n");
    write_text(folder / "spawns/plain/market.toml",
               regions_for({.width = market_side, .height = market_side}, "item_ids", "pebble", market_piles));

    Report town{{"id", "town"}, {"map", "plain"}, {"legend", {{".", "grass"}, {"#", "wall"}}}};
    for (int y = 0; y < side; ++y) {
        std::string row;
        for (int x = 0; x < side; ++x) {
            row += y % 32 == 31 && (x + y) % 32 < 12 && std::max(x, y) > market_side ? '#' : '.';
        }
        town["tiles"].push_back(row);
    }
    Random random{1};
    for (int number = 0; number < 2 * players; ++number) {
        town["buildings"].push_back({{"id", fmt::format("house_{}", number)},
                                     {"name", fmt::format("a small grey house {}", number)},
                                     {"blueprint", "hut"},
                                     {"x", random.between(0, side - 1) + 0.5},
                                     {"y", 2 * random.between(0, side / 2 - 1) + 0.5}});
    }
    write_text(folder / "segments/town.json", town.dump());
}

struct Form {
    std::string_view name;
    std::vector<std::string> requests; ///< Sent by turns.
};

std::vector<Form> dearest_forms() {
    const auto repeated = [](std::string_view words, std::size_t bytes) {
        std::string text;
        while (text.size() + words.size() <= bytes) {
            text += words;
        }
        return text;
    };
    const auto typed = [](const std::string& text) {
        return Report{{"id", 1}, {"op", "command"}, {"text", text}}.dump();
    };
    const auto invite = [](const std::string& name) {
        return Report{{"op", "party"}, {"action", "invite"}, {"name", name}}.dump();
    };
    // All but its last word fit every pebble and every house.
    const std::string near_miss = repeated("a s g ", 980) + "z";
    std::vector<std::string> far;
    for (int y = -100'000; y < 100'000; y += 100) {
        far.push_back(fmt::format(R"({{"op":"move","x":100000,"y":{}}})", y));
    }
    return {{"get", {typed("get " + near_miss), typed("get 2 " + near_miss + " from x")}},
            {"look", {typed("look"), typed("look " + near_miss), typed("look north")}},
            {"walk", {typed("walk " + near_miss), typed("walk 99999.small"), typed("go " + near_miss)}},
            {"far", far},
            {"litter", {typed("drop 1 coin")}},
            {"churn", {typed("get all"), typed("drop all")}},
            {"invite", {invite("guest-1"), invite("guest-2"), invite(repeated("x", 1000))}},
            {"script", {typed("ponder")}},
            {"say", {typed("say " + repeated("la ", 500))}},
            {"map", {typed("map")}},
            {"places", {typed("places"), typed("places small")}},
            {"lists", {typed("who"), typed("help"), typed("exits"), R"({"id":1,"op":"inventory"})"}},
            {"typo", {typed(repeated("x", 99)), typed("lokk")}},
            {"pickup", {R"({"op":"pickup"})", R"({"op":"open"})", R"({"op":"harvest"})"}}};
}

std::vector<Form> chosen_forms(const Options& options) {
    const std::vector<Form> all = dearest_forms();
    std::vector<Form> chosen;
    for (const std::string& name : options.forms) {
        const auto form = std::ranges::find(all, name, &Form::name);
        if (form == all.end()) {
            std::vector<std::string_view> names;
            std::ranges::transform(all, std::back_inserter(names), &Form::name);
            throw std::invalid_argument{fmt::format("--form must be one of {}, not {}", fmt::join(names, ", "), name)};
        }
        chosen.push_back(*form);
    }
    return chosen.empty() ? all : chosen;
}

/// Keeps to the default limits on requests and on bytes, and waits for no reply.
class Flooder final : public Player {
public:
    Flooder(const Entry& entry, const Form& form) : Player(entry), form_(&form), sent_(41 * entry.seed) {
        typical = false;
    }

    void act() override {
        constexpr int requests_in_a_turn = 50;
        constexpr std::size_t bytes_in_a_turn = std::size_t{32} * 1024;
        std::size_t bytes = 0;
        for (int count = 0; count < requests_in_a_turn && bytes < bytes_in_a_turn; ++count) {
            const std::string& request = form_->requests[sent_++ % form_->requests.size()];
            link.send(request);
            bytes += request.size();
        }
    }

private:
    void answered(const nlohmann::json& /*refusals are expected*/) override {}

    const Form* form_;
    std::size_t sent_;
};

/// An honest player who by turns stops, and sets off across the town by `move` or by typing `walk`. It reads JSON.
class TimedWalker final : public Player {
public:
    /// How long each walk took to start goes in `delays`, in milliseconds.
    TimedWalker(const Entry& entry, int side, std::vector<double>& delays)
        : Player(entry), side_(side), delays_(&delays) {}

    void act() override {
        if (moving_) {
            link.send(R"({"op":"stop"})");
        } else if (!knows_its_place_) {
            Player::act();
        } else if (!asked_at_) {
            // Fences lie only in odd rows.
            const int x =
                std::clamp(static_cast<int>(x_) + (2 * x_ < side_ ? walk_metres : -walk_metres), 0, side_ - 1);
            const int y = 2 * (static_cast<int>(y_ + side_ / 8.0) % side_ / 2);
            link.send(++walks_ % 2 == 0 ? fmt::format(R"({{"op":"move","x":{}.5,"y":{}.5}})", x, y)
                                        : fmt::format(R"({{"op":"command","text":"walk {}.5 {}.5"}})", x, y));
            asked_at_ = Clock::now();
        }
    }

    /// A walk that has not started by the end counts with its wait so far.
    void note_delay() {
        if (const auto asked_at = std::exchange(asked_at_, std::nullopt)) {
            delays_->push_back(seconds_since(*asked_at) * 1000);
        }
    }

private:
    void saw(std::string_view frame) override {
        if (!frame.contains(fmt::format(R"("id":{},)", entity()))) {
            return;
        }
        const nlohmann::json news = nlohmann::json::parse(frame);
        for (const nlohmann::json& state : news.value("update", nlohmann::json::array())) {
            if (state.at("id") == entity()) {
                knows_its_place_ = true;
                x_ = state.at("x");
                y_ = state.at("y");
                moving_ = state.at("vx") != 0 || state.at("vy") != 0;
            }
        }
        if (moving_) {
            note_delay();
        }
    }

    int side_;
    std::vector<double>* delays_;
    double x_ = 0;
    double y_ = 0;
    bool knows_its_place_ = false;
    bool moving_ = false;
    int walks_ = 0;
    std::optional<Clock::time_point> asked_at_;
};

void gather_flooders(Trial& trial, Daemon& daemon, int count, const std::vector<Form>& forms) {
    std::vector<const Player*> flooders;
    trial.swarm.gather(count, [&](int bot) {
        auto flooder = std::make_unique<Flooder>(
            Entry{.server = daemon.endpoint(), .seed = static_cast<std::uint64_t>(bot)}, forms[bot % forms.size()]);
        flooder->stand_down();
        flooders.push_back(flooder.get());
        return flooder;
    });
    for (const Player* flooder : flooders) {
        daemon.ask(fmt::format(".move #{0} {1}.5 {1}.5", flooder->entity(), market_side / 2), trial.swarm.running());
    }
}

} // namespace

int run_flood(const Options& options) {
    const std::vector<Form> forms = chosen_forms(options);
    const Scratch scratch;
    const Plain plain = field_for(options.players);
    const int side = std::max(plain.width, 2 * market_side);
    write_town(scratch / "world", {side, side, plain.npcs, plain.drops}, options.players);
    const std::size_t npcs = fill_regions(scratch);
    Daemon daemon{options, scratch};

    std::vector<double> delays;
    std::vector<TimedWalker*> walkers;
    Trial trial{"flood", options, &daemon, /*prompt=*/true};
    trial.report["flooders"] = options.flooders;
    trial.report["npcs"] = npcs;
    trial.gather([&](Entry entry) -> std::unique_ptr<Player> {
        if (entry.seed % std::max(2, options.players / about_walkers) != 0) {
            return std::make_unique<Player>(entry);
        }
        entry.encoding = protocol::Encoding::json;
        auto walker = std::make_unique<TimedWalker>(entry, side, delays);
        walkers.push_back(walker.get());
        return walker;
    });
    allow_sockets(options.players + options.flooders);
    gather_flooders(trial, daemon, options.flooders, forms);
    trial.warm_up(steering_period);
    delays.clear();
    trial.measure();

    std::ranges::for_each(walkers, &TimedWalker::note_delay);
    trial.report["walks"] = delays.size();
    add_times(trial.report, "walk_start", delays);
    trial.judge();
    daemon.stop();
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
