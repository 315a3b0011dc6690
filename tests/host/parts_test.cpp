// Long messages, for clients that ask for them in parts.
#include "views/watching.hpp"
#include "wildkeep/protocol/parts.hpp"

namespace parts_test {

using namespace wildkeep;
using namespace wildkeep::test;
using protocol::Encoding;

namespace {

/// Joins parts as docs/protocol.md says to.
class Joiner {
public:
    std::vector<std::string> whole;
    std::size_t longest = 0;

    void add(std::string_view message) {
        longest = std::max(longest, message.size());
        bool is_last = true;
        if (const unsigned first = static_cast<unsigned char>(message.front()); first == 0xc0 || first == 0xc1) {
            joined_ += message.substr(1);
            is_last = first == 0xc1;
        } else if (message.starts_with(R"({"type":"part")")) {
            const Json part = Json::parse(message);
            joined_ += part["text"].get<std::string>();
            is_last = part.value("last", false);
        } else {
            REQUIRE(joined_.empty());
            joined_ = message;
        }
        if (is_last) {
            whole.push_back(std::exchange(joined_, {}));
        }
    }

private:
    std::string joined_;
};

/// The yard, with a crowd of drops whose names are long.
SourceFiles crowded_yard() {
    std::string yard = yard_world().at("segments/yard.yaml");
    for (int i = 0; i < 1500; ++i) {
        yard += fmt::format("  - {{ id: p{}, item_template: pebble, x: {}.5, y: 9.5 }}\n", i, i % 16);
    }
    return {{"segments/yard.yaml", yard}, {"items/pebble.toml", R"(name = 'Zoë’s "very" round pebble of the north')"}};
}

} // namespace

TEST_CASE("a long message is cut into parts of at most 60 kB that join to make it again") {
    const std::size_t size = GENERATE(59'998, 59'999, 60'000, 119'997, 119'998, 300'000);
    const auto [start, filling] =
        GENERATE(table<std::string, std::string>({{"\x80", "\xc1"}, {"{", "\""}, {"{", "\\"}, {"{", "€"}}));
    std::string message = start;
    while (message.size() <= size) {
        message += filling;
    }
    const std::vector<std::string> sent{"{}", message, message, "{}"};
    Joiner joiner;
    for (const std::string_view part : protocol::in_parts(sent)) {
        joiner.add(part);
    }
    CHECK(joiner.longest <= 60'000);
    CHECK((joiner.whole == sent));
}

TEST_CASE("a crowded view comes in parts, on entering and after a teleport, only to a client that asks") {
    const Encoding encoding = GENERATE(Encoding::json, Encoding::binary);
    const bool asks = GENERATE(true, false);
    Game game{crowded_yard()};
    Host& host = game->host();
    Client client{.connection = ConnectionId{1000}};
    if (encoding == Encoding::binary) {
        client.binary.emplace();
    }
    const auto ask = [&](const Json& request) {
        host.receive(client.connection, protocol::decode_request(request.dump()));
        Joiner joiner;
        for (int tick = 0; tick < 10; ++tick) {
            for (const protocol::Delivery& delivery : host.tick()) {
                for (const std::string_view message : delivery.messages) {
                    joiner.add(message);
                }
            }
        }
        for (const std::string& message : joiner.whole) {
            client.receive(message);
        }
        CHECK(audit_view(game.world(), client).empty());
        return joiner.longest;
    };
    game->disconnect(game.join("ada"));
    game->run(1s);
    host.connect(client.connection, {"127.0.0.1", true, encoding});
    const std::size_t on_entering =
        ask({{"id", 1}, {"op", "login"}, {"name", "ada"}, {"password", Headless::password}, {"parts", asks}});
    CHECK((on_entering <= 60'000) == asks);
    ask({{"op", "command"}, {"text", ".tp 200.5 200.5"}});
    CHECK((ask({{"op", "command"}, {"text", ".tp 5.5 5.5"}}) <= 60'000) == asks);
    CHECK(client.seen.size() > 1500);
}

} // namespace parts_test
