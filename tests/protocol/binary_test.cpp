#include "support/test.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/protocol/binary_reader.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/frame_writer.hpp"

#include <fmt/format.h>

using namespace wildkeep;
using namespace wildkeep::protocol;

namespace {

std::string hex(std::string_view bytes) {
    return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), " "));
}

std::string encoded(Encoding encoding, const auto& event) {
    std::string bytes;
    append_event(bytes, encoding, event);
    return bytes;
}

EntityUpdate turn_north() {
    const Vec velocity{0, -200};
    return {.id = EntityId{300},
            .position = {10 * metre, 2 * metre},
            .velocity = velocity,
            .yaw = yaw_of(velocity),
            .handle = 5,
            .is_turn = true};
}

/// Has every list, and every optional part of a state.
std::string full_frame(Encoding encoding) {
    EntityEntry entry{.state = turn_north(),
                      .kind = EntityKind::npc,
                      .display_name = "é",
                      .template_id = "rat",
                      .extras = {.hire_cost = 3}};
    entry.state.z = -1;
    entry.state.level = 1;
    entry.state.yaw = Yaw{129};
    entry.state.vitals = {4, 64, 2};
    entry.state.quantity = 7;
    FrameWriter frame{encoding};
    frame.acknowledge(RequestId{-2});
    frame.enter(encode_entry(encoding, entry));
    frame.event(encoded(encoding, event::Hit{{}, EntityId{1}, EntityId{300}, 6}));
    frame.event(encoded(encoding, event::Death{{}, EntityId{300}}));
    frame.show({.pack = std::vector<PackItem>{}});
    frame.update(encode_update(encoding, entry.state));
    return frame.finish(tick_at(200));
}

} // namespace

TEST_CASE("a turn and a halt are eight bytes each") {
    FrameWriter frame{Encoding::binary};
    frame.leave(EntityId{9}, 130);
    CHECK(hex(frame.finish(tick_at(1))) == "82 01 01 82 01");
    frame.update(encode_update(Encoding::binary, turn_north()));
    CHECK(hex(frame.finish(tick_at(4))) == "80 03 14 00 80 a9 71 17 00 9c");

    EntityUpdate halt = turn_north();
    halt.velocity = {};
    CHECK(hex(encode_update(Encoding::binary, halt)) == "15 00 80 a9 71 17 05 2e");
}

TEST_CASE("a frame with every part has the documented bytes") {
    const std::string state = "1f b0 ea 01 f0 2e 01 02 00 8f 03 81 01 08 80 01 04 0e";
    CHECK(hex(full_frame(Encoding::binary)) == "9d c8 01 03 01 05 ac 02 01 " + state + " 02 c3 a9 03 72 61 74 0f " +
                                                   hex(R"({"hire_cost":3})") + " 02 01 01 ac 02 0c 02 ac 02 0b " +
                                                   hex(R"({"pack":[]})") + " 02 05 " + state);
    CHECK(BinaryReader{}.to_json(full_frame(Encoding::binary)).value() == full_frame(Encoding::json));
}

TEST_CASE("a projectile's events have the documented bytes, and mean what their JSON does") {
    const auto frame_in = [](Encoding encoding) {
        FrameWriter frame{encoding};
        frame.event(encoded(
            encoding, event::ProjectileFlew{
                          {}, 300, ContentId{"a"}, tick_at(7), tick_at(9), {1, -1, 64}, {3, 0, -2}, 5, 6, -1, true}));
        frame.event(encoded(encoding, event::ProjectileEnded{{}, 300, {2, -2, 0}}));
        frame.event(encoded(encoding, event::CastInterrupted{{}, EntityId{1}}));
        return frame.finish(tick_at(8));
    };
    CHECK(hex(frame_in(Encoding::binary)) == "88 08 03 03 ac 02 01 61 07 02 02 01 80 01 06 00 03 0a 0c 01 01 "
                                             "04 ac 02 04 03 00 00 1f " +
                                                 hex(R"({"kind":"interrupt","source":1})"));
    CHECK(BinaryReader{}.to_json(frame_in(Encoding::binary)).value() == frame_in(Encoding::json));
}

TEST_CASE("a wind-up and an area have the documented bytes, and mean what their JSON does") {
    const auto frame_in = [](Encoding encoding) {
        FrameWriter frame{encoding};
        frame.event(encoded(
            encoding,
            event::CastBegan{{}, EntityId{7}, ContentId{"a"}, "B", {}, Yaw{3}, tick_at(9), tick_at(10), tick_at(300)}));
        frame.event(encoded(encoding, event::AreaPlaced{{},
                                                        {},
                                                        ContentId{"a"},
                                                        {AreaShape::Shape::cylinder, 30, Yaw{2}, 0, 15},
                                                        {3, -3, 0},
                                                        -1,
                                                        Yaw{1},
                                                        tick_at(9),
                                                        tick_at(12),
                                                        true}));
        return frame.finish(tick_at(8));
    };
    CHECK(hex(frame_in(Encoding::binary)) == "88 08 02 05 07 00 01 61 01 42 06 09 0a ac 02 "
                                             "06 00 01 61 03 06 05 00 01 02 04 3c 00 1e 09 0c 01");
    CHECK(BinaryReader{}.to_json(frame_in(Encoding::binary)).value() == frame_in(Encoding::json));
}

TEST_CASE("a frame after one with events has only its own") {
    FrameWriter frame;
    frame.leave(EntityId{1}, 1);
    frame.events("{},{}", 2);
    CHECK(frame.finish(tick_at(1)) == R"({"type":"frame","tick":1,"leave":[1],"events":[{},{}]})");
    CHECK(frame.empty());
    frame.event("{}");
    CHECK(frame.finish(tick_at(2)) == R"({"type":"frame","tick":2,"events":[{}]})");
}

TEST_CASE("what does not fit a short update takes the long form") {
    EntityUpdate update = turn_north();
    SECTION("a jump") {
        update.is_turn = false;
    }
    SECTION("a gallop") {
        update.velocity.y = -257;
    }
    SECTION("a sideways look") {
        update.yaw = Yaw{1};
    }
    SECTION("a large handle") {
        update.handle = 1U << 18U;
    }
    SECTION("a wound") {
        update.vitals = Vitals{};
    }
    CHECK(encode_update(Encoding::binary, update).front() == 2);
}

TEST_CASE("a short update is exact anywhere on any map") {
    Random random{3};
    constexpr Length far = max_coordinate * metre;
    for (int round = 0; round < 2000; ++round) {
        EntityUpdate state{.id = EntityId{(std::uint64_t{1} << 53U) - 1},
                           .position = {random.between(-far, 0) + random.between(0, far), random.between(0, far)},
                           .velocity = {random.between(-255, 255), random.between(-255, 255)},
                           .handle = static_cast<std::uint32_t>(random.below(1U << 18U))};
        FrameWriter binary{Encoding::binary};
        BinaryReader reader;
        binary.enter(encode_entry(Encoding::binary, {.state = state, .kind = EntityKind::player, .display_name = "x"}));
        REQUIRE(reader.to_json(binary.finish(tick_at(1))));

        const int ticks = random.between(1, 10'000);
        state.position.x += state.velocity.x * ticks + random.between(-turn_reach, turn_reach);
        state.position.y += state.velocity.y * ticks + (round % 2 == 0 ? turn_reach : -turn_reach);
        state.velocity = {random.between(-255, 255), random.between(-255, 255)};
        state.yaw = yaw_of(state.velocity);
        state.is_turn = true;
        const std::string update = encode_update(Encoding::binary, state);
        REQUIRE(update.size() == 8);
        binary.update(update);
        FrameWriter json;
        json.update(encode_update(Encoding::json, state));
        REQUIRE(reader.to_json(binary.finish(tick_at(1 + ticks))).value() == json.finish(tick_at(1 + ticks)));
    }
}

TEST_CASE("a reader says where a frame is broken") {
    const std::string whole = full_frame(Encoding::binary);
    CHECK_THAT(BinaryReader{}.to_json(whole.substr(0, 20)).error().message,
               test::mentions("byte 20: it ends too soon"));
    CHECK_THAT(BinaryReader{}.to_json("\x82\x01\x01\x05").error().message, test::mentions("has not entered"));
    BinaryReader reader;
    REQUIRE(reader.to_json(whole));
    CHECK_THAT(reader.to_json(whole).error().message, test::mentions("enters twice"));
}
