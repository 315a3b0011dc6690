// Recordings that were cut, damaged or forged.
#include "replay/recording.hpp"
#include "wildkeep/replay/state.hpp"

#include <sys/stat.h>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// A short game with one of each input that the tests tamper with.
struct ShortGame {
    ShortGame() {
        Client& player = game.join("player");
        REQUIRE(game->ask(player, R"({"op": "steer", "dx": 1, "dy": 0})").ok);
        for (const char* command : {"say hello", ".give pear 2", ".prop player mood 3", ".level player 4"}) {
            REQUIRE(game->command(player, command).ok);
        }
        REQUIRE(game->ask(player, R"({"op": "move", "x": 30.5, "y": 12.5})").ok);
        game->run(Ticks{10});
        file = game.finish().at(0).file;
        bytes = read_bytes(file);
    }

    Recording game;
    std::filesystem::path file;
    std::string bytes;
};

/// Changes the first input of that type, and expects the replay to stop at its tick.
template <typename Kind>
void check_caught(const std::function<void(Kind&)>& tamper) {
    const ShortGame recorded;
    std::vector<replay::Entry> entries = read_entries(recorded.file);
    std::int64_t tick = 0;
    for (replay::Entry& entry : entries) {
        auto* step = std::get_if<replay::entry::Step>(&entry);
        tick += step != nullptr ? 1 : 0;
        std::vector<Input> inputs =
            replay::unpack_inputs(step != nullptr ? step->inputs : "", {}).value_or(std::vector<Input>{});
        Kind* found = nullptr;
        if (auto* intent = inputs.empty() ? nullptr : std::get_if<Intent>(inputs.data())) {
            if constexpr (std::constructible_from<Action, Kind>) {
                found = std::get_if<Kind>(&intent->action);
            }
        } else if constexpr (std::constructible_from<Order, Kind>) {
            found = inputs.empty() ? nullptr : std::get_if<Kind>(&std::get<Order>(inputs.front()));
        }
        if (found != nullptr) {
            tamper(*found);
            step->inputs = replay::pack_inputs(inputs).bytes;
            break;
        }
    }
    write_entries(recorded.file, entries);
    CHECK(replay_fault(recorded.file) == fmt::format("tick {} differs from the recording", tick));
}

template <typename Kind>
Kind& first_entry(std::vector<replay::Entry>& entries) {
    return std::get<Kind>(
        *std::ranges::find_if(entries, [](const replay::Entry& entry) { return std::holds_alternative<Kind>(entry); }));
}

} // namespace

TEST_CASE("an input that was tampered with is caught at its own tick") {
    check_caught<action::Steer>([](auto& steer) { ++steer.direction.y; });
    check_caught<action::Move>([](auto& move) { ++move.to.x; });
    check_caught<action::Say>([](auto& say) { say.text = "jello"; });
    check_caught<order::Join>([](auto& join) { join.name = "slayer"; });
    check_caught<order::SetProp>([](auto& set) { set.value = std::int64_t{4}; });
    check_caught<order::SetLevel>([](auto& set) { ++set.level; });
}

TEST_CASE("a segment that is cut at any byte replays up to the cut") {
    const ShortGame recorded;
    std::set<Tick> ends;
    for (std::size_t size = 0; size <= recorded.bytes.size(); ++size) {
        CAPTURE(size);
        overwrite(recorded.file, recorded.bytes.substr(0, size));
        const replay::SegmentSummary held = replay::survey(recorded.file, replay::Reading::whole);
        REQUIRE_FALSE(held.damage);
        REQUIRE((held.ending == replay::Ending::stopped) == (size == recorded.bytes.size()));
        if (held.has_state && ends.insert(held.last).second) {
            REQUIRE(replay_segment(recorded.file).value() == tick_number(held.last));
        }
    }
    CHECK(std::ssize(ends) == tick_number(*ends.rbegin()) + 1);
    overwrite(recorded.file, recorded.bytes.substr(0, 100));
    CHECK_THAT(replay_fault(recorded.file), mentions("cut short before the end of its starting state"));
}

TEST_CASE("the zeros that a power cut leaves are a cut too") {
    const ShortGame recorded;
    overwrite(recorded.file, recorded.bytes.substr(0, recorded.bytes.size() - 50) + std::string(4096, '\0'));
    CHECK(replay_fault(recorded.file).empty());
}

TEST_CASE("a changed bit anywhere after the heading is reported as damage") {
    const ShortGame recorded;
    const std::size_t heading = recorded.bytes.find('\n', recorded.bytes.find('\n') + 1) + 1;
    for (std::size_t at = heading; at < recorded.bytes.size(); ++at) {
        CAPTURE(at);
        std::string bytes = recorded.bytes;
        bytes[at] = static_cast<char>(bytes[at] ^ (1 << (at % 8)));
        overwrite(recorded.file, bytes);
        const replay::SegmentSummary held = replay::survey(recorded.file, replay::Reading::whole);
        REQUIRE(held.damage);
        REQUIRE_THAT(held.damage->message, mentions("damaged in the chunk at byte"));
    }
    CHECK_THAT(replay_fault(recorded.file), mentions("damaged"));
}

TEST_CASE("what is no segment is refused") {
    const ShortGame recorded;
    overwrite(recorded.file, "SQLite format 3");
    CHECK_THAT(replay_fault(recorded.file), mentions("not a recording"));
    std::filesystem::remove(recorded.file);
    REQUIRE(::mkfifo(recorded.file.c_str(), S_IRWXU) == 0);
    CHECK_THAT(replay_fault(recorded.file), mentions("not a plain file"));
}

TEST_CASE("content that is missing, cut or named by a path is refused") {
    const ShortGame recorded;
    const std::filesystem::path content = recorded.game.files(".content").at(0);
    overwrite(content, read_bytes(content).substr(0, 300));
    CHECK_THAT(replay_fault(recorded.file), mentions("cut short or altered"));
    std::filesystem::remove(content);
    CHECK_THAT(replay_fault(recorded.file), mentions("content is missing"));

    std::vector<replay::Entry> entries = read_entries(recorded.file);
    first_entry<replay::entry::Content>(entries).digest = "../../world.db";
    write_entries(recorded.file, entries);
    CHECK_THAT(replay_fault(recorded.file), mentions("content is missing"));
}

TEST_CASE("a starting state with changed bytes is refused") {
    const ShortGame recorded;
    std::vector<replay::Entry> entries = read_entries(recorded.file);
    const replay::entry::State good = first_entry<replay::entry::State>(entries);
    const ScriptedContent content = with_scripts(content::load_world(yard_world()));
    Random random{3};
    int unreadable = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string bytes = good.bytes;
        const std::size_t at = random.below(bytes.size());
        bytes.replace(at, random.below(3), std::string(random.between(1, 9), static_cast<char>(random.next())));
        World world;
        if (!replay::unpack_state(world, bytes, content)) {
            ++unreadable;
        } else if (replay::pack_state(world) != good.bytes) {
            REQUIRE(replay::world_hash(world) != good.hash);
        }
    }
    CHECK(unreadable > 500);
    CHECK(unreadable < 1500);

    ++first_entry<replay::entry::State>(entries).hash;
    write_entries(recorded.file, entries);
    CHECK_THAT(replay_fault(recorded.file), mentions("the starting state, of tick 0, differs"));
}

TEST_CASE("what compresses extremely well is padded to the ratio that a reader allows") {
    const ScratchDir folder;
    const std::string zeros(3'000'000, '\0');
    replay::SegmentMaker maker{"a build"};
    std::string bytes = maker.add(std::vector<replay::Entry>{replay::entry::Step{zeros}}).value();
    CHECK(bytes.size() > zeros.size() / 100);
    bytes += maker.add(std::vector<replay::Entry>{replay::entry::Step{"next"}}).value();
    const std::vector<replay::Entry> entries = read_entries(folder.write("padded", bytes));
    REQUIRE(entries.size() == 2);
    CHECK((std::get<replay::entry::Step>(entries[0]).inputs == zeros));
    CHECK(std::get<replay::entry::Step>(entries[1]).inputs == "next");
}

TEST_CASE("inputs that claim a huge count or nest without end are refused") {
    CHECK_THAT(replay::unpack_inputs("\xff\xff\xff\xff\xff\xff\xff\x7f", {}).error().message,
               mentions("ends too soon"));
    CHECK_THAT(replay::unpack_inputs("\x01\x7f", {}).error().message, mentions("unknown kind"));

    Character hoarder;
    std::vector<Stack>* inside = &hoarder.pack;
    for (int depth = 0; depth < 300; ++depth) {
        inside = &inside->emplace_back().contents;
    }
    const std::vector<Input> inputs{Order{order::Join{.saved = std::make_shared<Character>(hoarder)}}};
    CHECK_THAT(replay::unpack_inputs(replay::pack_inputs(inputs).bytes, {}).error().message, mentions("nested"));
}
