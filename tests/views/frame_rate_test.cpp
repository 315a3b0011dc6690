#include "views/watching.hpp"
#include "wildkeep/protocol/binary_reader.hpp"
#include "wildkeep/views/views.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// Follows one character in both encodings, through views of its own.
struct Twin {
    Views json;
    Views binary;
    protocol::BinaryReader reader;
    Client client;
    std::size_t json_bytes = 0;
    std::size_t binary_bytes = 0;

    Twin(EntityId character, int frame_rate) : json(frame_rate), binary(frame_rate) {
        client.self = character;
        json.open(character, {}, protocol::Encoding::json);
        binary.open(character, {}, protocol::Encoding::binary);
    }

    /// Returns whether a frame came.
    bool follow(const World& world, Shedding shedding, bool flush) {
        const auto messages_of = [&](Views& views) {
            protocol::Messages packed;
            if (flush) {
                views.flush(client.self);
            }
            views.update(world, shedding);
            views.take_messages(client.self, packed);
            std::vector<std::string> messages;
            for (const std::string_view message : packed) {
                messages.emplace_back(message);
            }
            return messages;
        };
        const std::vector<std::string> texts = messages_of(json);
        const std::vector<std::string> bytes = messages_of(binary);
        bool framed = false;
        for (std::size_t i = 0; i < std::max(texts.size(), bytes.size()); ++i) {
            const Result<std::string> read = reader.to_json(bytes.at(i));
            if (!read || *read != texts.at(i)) {
                FAIL(texts[i] << "\nis read as\n" << (read ? *read : read.error().message));
            }
            client.receive(texts[i]);
            if (protocol::is_binary(bytes[i])) {
                framed = true;
                json_bytes += texts[i].size();
                binary_bytes += bytes[i].size();
            }
        }
        return framed;
    }
};

/// Roamers at a walk and at a gallop, and players who do anything.
struct TownScore {
    Random random;
    Game game{{den("mobile_ids = ['mole', 'hare', 'deer']\nmax = 60\ncall = 30", {0, 0, 100, 60}),
               {"mobiles/roamers.toml",
                "mobile = [{ id = 'deer', roams = true }, { id = 'hare', roams = true, speed = 12 }]"}}};
    std::vector<Client*> players{&game.join("first"), &game.join("second"), &game.join("third")};

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            Client& player = *players[random.below(players.size())];
            const std::uint64_t chance = random.below(300);
            if (chance == 0) {
                game.reload({{"mobiles/mobiles.toml", replaced(yard_world().at("mobiles/mobiles.toml"), "a mole",
                                                               fmt::format("mole {}", tick))}});
            } else if (chance < 8) {
                const int x = random.between(0, 110);
                game->command(player, fmt::format(".tp {} {} field", x, random.between(0, 60)));
            } else if (chance < 12) {
                game->command(player, random.below(2) == 0 ? ".tp 5.5 5.5 field" : ".reset ring");
            } else if (chance < 150) {
                game->send(player, random_request(random, player));
            }
            game->tick();
        }
    }
};

} // namespace

TEST_CASE("at any frame rate a binary frame reads as the JSON one, and leaves the client exactly right") {
    const int frame_rate = GENERATE(from_range(frame_rates));
    TownScore bustle{Random{static_cast<std::uint64_t>(frame_rate)}};
    Twin twin{bustle.players.front()->self, frame_rate};
    bustle.game->after_tick = [&] {
        const bool flush = bustle.random.below(20) == 0;
        if (twin.follow(bustle.game.world(), Shedding::none, flush) || flush) {
            if (const std::string fault = audit_view(bustle.game.world(), twin.client); !fault.empty()) {
                FAIL("at tick " << bustle.game->now() << " the client " << fault);
            }
        }
    };
    bustle.play(900);
    CHECK(twin.binary_bytes > 1000);
    CHECK(twin.binary_bytes * 3 < twin.json_bytes);
}

TEST_CASE("shedding breaks no rule of the protocol, and a second after it ends the client is exactly right") {
    TownScore bustle{Random{GENERATE(range<std::uint64_t>(1, 3))}};
    Twin twin{bustle.players.front()->self, ticks_per_second};
    Shedding shedding = Shedding::none;
    bustle.game->after_tick = [&] { twin.follow(bustle.game.world(), shedding, bustle.random.below(20) == 0); };
    for (int round = 0; round < 5; ++round) {
        for (int spell = 0; spell < 4; ++spell) {
            shedding = static_cast<Shedding>(bustle.random.below(4));
            bustle.play(bustle.random.between(1, 60));
        }
        shedding = Shedding::none;
        bustle.play(ticks_per_second);
        REQUIRE(audit_view(bustle.game.world(), twin.client).empty());
    }
}

TEST_CASE("an overloaded server sends near turns at once and far ones once a second, and tells staff") {
    Game game;
    Client& near = game.join("near");
    Client& dancer = game.join("dancer");
    game.teleport(dancer, 100.5, 100.5);
    game.teleport(near, 105.5, 100.5);
    Client& distant = game.join("far");
    game.teleport(distant, 128.5, 100.5);
    game->host().shed(Shedding::distant_detail);
    near.records = distant.records = true;
    for (int tick = 0; tick < 90; ++tick) {
        game->send(dancer, fmt::format(R"({{"op": "steer", "dx": {}, "dy": 0}})", tick % 2 == 0 ? 1 : -1));
        game->tick();
    }
    CHECK(ticks_naming(near, "update", dancer.self).size() == 90);
    CHECK(ticks_naming(distant, "update", dancer.self).size() == 2);
    CHECK(has_heard(near, "The server is overloaded: distant movement"));
    game->host().shed(Shedding::none);
    game->tick();
    CHECK(has_heard(near, "The server is recovering"));
}

TEST_CASE("at ten frames a second clients take turns, but a reply or a teleport does not wait") {
    Game game{{}, {.frame_rate = 10}};
    const std::array watchers{&game.join("one"), &game.join("two"), &game.join("three")};
    Client& dancer = game.join("dancer");
    for (Client* client : {watchers[0], watchers[1], watchers[2], &dancer}) {
        client->records = true;
    }
    game->run(Ticks{3});
    for (int tick = 0; tick < 30; ++tick) {
        const std::int64_t request =
            game->send(dancer, fmt::format(R"({{"op": "steer", "dx": {}, "dy": 0}})", tick % 2 == 0 ? 1 : -1));
        game->tick();
        REQUIRE(Json::parse(dancer.traffic.back())["id"] == request);
        REQUIRE(ticks_naming(dancer, "update", dancer.self).back() == game->now());
    }
    std::set<std::int64_t> phases;
    for (const Client* watcher : watchers) {
        const std::vector<std::int64_t> ticks = ticks_naming(*watcher, "update", dancer.self);
        CHECK(ticks.size() == 10);
        phases.insert(ticks.back() % 3);
    }
    CHECK(phases.size() == 3);

    const std::vector<std::int64_t> that_tick{game->now() + 1};
    game.teleport(dancer, 250.5, 250.5);
    for (const Client* watcher : watchers) {
        CHECK(ticks_naming(*watcher, "leave", dancer.self) == that_tick);
    }
}

TEST_CASE("after a reload a scattered crowd gets its terrain again over several ticks, each once") {
    Game game{{{"world.toml", replaced(yard_world().at("world.toml"), "[player]", "[player]\nstart_spread = 300")}}};
    std::vector<Client*> crowd;
    for (int i = 0; i < 30; ++i) {
        crowd.push_back(&game.join(fmt::format("player{}", i)));
        crowd.back()->records = true;
    }
    for (Client* player : crowd) {
        player->traffic.clear();
    }
    const auto refreshed = [&] {
        return std::ranges::count_if(crowd,
                                     [](const Client* player) { return received(*player, "space").size() == 1; });
    };
    game->host().reload();
    REQUIRE(game->run_until([&] { return refreshed() > 0; }, 1s));
    CHECK(refreshed() < 30);
    game->run(1s);
    CHECK(refreshed() == 30);
    CHECK(received(*crowd.back(), "terrain").size() == 1);
}
