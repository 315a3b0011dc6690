// Random players, staff, reloads and crashes through the whole host.
#include "support/game.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <algorithm>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

using Tally = std::map<ContentId, std::int64_t>;

std::string busy_yard() {
    return yard_world().at("segments/yard.yaml") +
           "resource_nodes: [{ id: tree, item_template: pear, x: 5.5, y: 4.5, harvest_ticks: 0, respawn_ticks: 30 }]";
}

class TownScore {
public:
    explicit TownScore(std::uint64_t seed) : random_{seed} {
        note_supply(before_);
        game_->after_tick = [this] { note_supply(by_tick_[game_->now()] = {}); };
        gather();
    }

    Game& game() { return game_; }

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            for (std::size_t i = 0; i < players_.size(); ++i) {
                act(i);
            }
            if (random_.below(150) == 0) {
                reload();
            }
            game_->tick();
        }
    }

    void restart(Headless::Stop stop) {
        game_->executor().stall(JobQueue::storage, stop == Headless::Stop::crash);
        game_->run(Ticks{random_.between(0, 5)});
        game_.restart(stop);
        by_tick_.erase(by_tick_.upper_bound(game_->now()), by_tick_.end());
        note_supply(before_);
        gather();
    }

    /// What was made, less what ended.
    [[nodiscard]] Tally supplied() const {
        Tally total = before_;
        for (const auto& [tick, tally] : by_tick_) {
            for (const auto& [item, quantity] : tally) {
                total[item] += quantity;
            }
        }
        std::erase_if(total, [](const auto& entry) { return entry.second == 0; });
        return total;
    }

    Tally existing() {
        Tally total;
        std::set<ItemId> ids;
        const std::function<void(const Stack&)> count = [&](const Stack& stack) {
            total[stack.item] += stack.quantity;
            REQUIRE((stack.quantity > 0 && ids.insert(stack.id).second));
            std::ranges::for_each(stack.contents, count);
        };
        REQUIRE(game_.world().players.size() == players_.size());
        for (const Character* character : game_.world().entities.all<Character>()) {
            for_each_inventory(*character, [&](const std::vector<Stack>& stacks, const Holder&) {
                std::ranges::for_each(stacks, count);
            });
        }
        for (const GroundDrop* drop : game_.world().entities.all<GroundDrop>()) {
            count(drop->stack);
        }
        return total;
    }

private:
    void note_supply(Tally& tally) {
        for (const Event& event : game_.world().events) {
            if (const auto* entry = std::get_if<LedgerEntry>(&event)) {
                tally[entry->item] += entry->supply();
            }
        }
    }

    Client* join(std::size_t index) { return &game_.join(fmt::format("player{}", index)); }

    void gather() {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            players_.at(i) = join(i);
        }
    }

    void act(std::size_t index) {
        Client*& player = players_.at(index);
        if (random_.below(3) == 0) {
            game_->send(*player, random_request(random_, *player));
        }
        if (random_.below(200) == 0) {
            if (random_.below(2) == 0) {
                game_->disconnect(*player);
            }
            player = join(index);
        }
    }

    void reload() {
        const std::string yard = busy_yard();
        game_->files()["segments/yard.yaml"] =
            replaced(yard, "quantity: 5", fmt::format("quantity: {}", random_.between(4, 6)));
        game_->host().reload();
    }

    Random random_;
    Game game_{{den("mobile_ids = ['mole', 'newt', 'eel']\nmax = 12\ncall = 4", {0, 0, 15, 9}),
                {"segments/yard.yaml", busy_yard()},
                {"spawns/field/hoard.toml",
                 replaced(den("item_ids = ['chest', 'pear']\nmax = 3", {4, 4, 7, 6}).second, "'den'", "'hoard'")}}};
    std::array<Client*, 4> players_{};
    Tally before_;
    std::map<std::int64_t, Tally> by_tick_;
};

std::vector<std::uint64_t> hashes_of(std::uint64_t seed) {
    TownScore bustle{seed};
    std::vector<std::uint64_t> hashes;
    for (int round = 0; round < 6; ++round) {
        bustle.play(150);
        hashes.push_back(state_hash(bustle.game().world()));
        if (round == 3) {
            bustle.restart(Headless::Stop::crash);
        }
    }
    return hashes;
}

} // namespace

TEST_CASE("the same inputs give the same state hashes, and other inputs give others") {
    const std::uint64_t seed = GENERATE(1, 2, 3);
    const std::vector<std::uint64_t> hashes = hashes_of(seed);
    CHECK(hashes == hashes_of(seed));
    CHECK(hashes.back() != hashes_of(seed + 100).back());
}

TEST_CASE("what exists is what was made less what ended, through reloads, logouts and crashes") {
    TownScore bustle{GENERATE(range<std::uint64_t>(1, 9))};
    for (int round = 0; round < 8; ++round) {
        bustle.play(120);
        REQUIRE(bustle.existing() == bustle.supplied());
        bustle.restart(round % 4 == 3 ? Headless::Stop::clean : Headless::Stop::crash);
        REQUIRE(bustle.existing() == bustle.supplied());

        Game& game = bustle.game();
        const std::int32_t live = game.world().tables.regions.at(ContentId{"den"}).live;
        REQUIRE(live == std::ranges::count(game.npcs(), ContentId{"den"}, &Npc::region));
        REQUIRE(live <= 12);
        const ContentId hoard{"hoard"};
        REQUIRE(game.world().tables.regions.at(hoard).live ==
                std::ranges::count(game.world().entities.all<GroundDrop>(), hoard, &GroundDrop::region));
    }
    CHECK(bustle.supplied().contains(ContentId{"bone"}));
}

TEST_CASE("a clean restart brings back every record as it was") {
    TownScore bustle{GENERATE(range<std::uint64_t>(1, 4))};
    bustle.play(600);
    Game& game = bustle.game();
    game->host().stop();
    game->run_until([&] { return game->host().stopped().has_value(); }, 1s);
    const std::uint64_t next_id = game.world().ids.next;
    const std::uint64_t before = state_hash(game.world());

    game.restart(Headless::Stop::crash);
    auto& world = const_cast<World&>(game.world());
    CHECK(world.ids.next > next_id);
    world.ids.next = next_id;
    CHECK(state_hash(world) == before);
}
