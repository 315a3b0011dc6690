// Random streams, text, geometry, JSON output and content ids.
#include "support/test.hpp"
#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <thread>

namespace wildkeep::test {

TEST_CASE("A random stream gives SplitMix64's published numbers") {
    Random random{0};
    CHECK(random.next() == 0xe220a8397b1dcdafU);
    CHECK(random.next() == 0x6e789e6aa1b965f4U);
}

TEST_CASE("Streams repeat for one seed and purpose, and differ for any other") {
    const std::uint64_t first = Random::for_purpose(1, "loot").next();
    CHECK(Random::for_purpose(1, "loot").next() == first);
    CHECK(Random::for_purpose(2, "loot").next() != first);
    CHECK(Random::for_purpose(1, "spawn").next() != first);
}

TEST_CASE("Random numbers are even over their range, also where a remainder would favour small ones") {
    Random random{1};
    std::array<int, 5> counts{};
    constexpr std::uint64_t quarter = std::uint64_t{1} << 62U;
    int lowest_third = 0;
    for (int draw = 0; draw < 30'000; ++draw) {
        ++counts.at(random.between(-2, 2) + 2);
        lowest_third += random.below(3 * quarter) < quarter ? 1 : 0;
    }
    for (const int count : counts) {
        CHECK(count == Approx(6000).margin(280));
    }
    CHECK(lowest_third == Approx(10'000).margin(330));
}

TEST_CASE("Lowering and trimming touch only ASCII") {
    CHECK(lower_case("ÉCLAIR Az") == "Éclair az");
    CHECK(trimmed(" \t a b\r\n") == "a b");
    CHECK(trimmed("  ").empty());
}

TEST_CASE("A number is read only if it is the whole text and finite") {
    CHECK(parse_integer("-12") == -12);
    CHECK(parse_number("2.5e1") == 25.0);
    for (const std::string_view text : {"", "1 ", "1.0", "0x1", "9223372036854775808"}) {
        CHECK_FALSE(parse_integer(text));
    }
    for (const std::string_view text : {"", "1,5", "nan", "inf", "1e999"}) {
        CHECK_FALSE(parse_number(text));
    }
}

TEST_CASE("Only well-formed UTF-8 gives a valid character") {
    CHECK(first_character("ab").bytes.size() == 1);
    CHECK(first_character("é").bytes.size() == 2);
    CHECK(first_character("€").bytes.size() == 3);
    CHECK(first_character("\U0010FFFF").bytes.size() == 4);
    for (const std::string_view text :
         {"", "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\xc3("}) {
        CHECK((text.empty() || !first_character(text).is_valid()));
    }
}

TEST_CASE("Plain text cannot steer a terminal") {
    CHECK(plain_text("é\x1b[2J\a\n\x7f") == "é [2J   ");
    CHECK(plain_text("a\u009bz\u2028") == "a z ");
    CHECK(plain_text(std::string{'\xe2', '\x80', '\xae'}) == " ");
    CHECK(plain_text("a\xff") == "a\uFFFD");
}

TEST_CASE("A suggestion is the nearest candidate, and only if it is near") {
    constexpr std::array<std::string_view, 4> words{"sword", "swords", "shield", "x"};
    CHECK(did_you_mean("swrod", words) == "; did you mean \"sword\"?");
    CHECK(did_you_mean("SHIELD", words) == "; did you mean \"shield\"?");
    CHECK(did_you_mean("potion", words).empty());
    CHECK(did_you_mean("y", words).empty());
}

TEST_CASE("Positions west and north of the origin fall in the right cells") {
    CHECK(cell_of({-1, -metre}, 2) == CellPos{-1, -1, 2});
    CHECK(cell_of({metre - 1, metre}, 0) == CellPos{0, 1});
    CHECK(cell_of(centre_of({-max_coordinate, max_coordinate}), 0) == CellPos{-max_coordinate, max_coordinate});
    CHECK(from_metres(-0.01) == -15);
    CHECK(to_metres(from_metres(12.34)) == 12.34);
}

TEST_CASE("A range includes its end, and holds across the widest map") {
    CHECK(within({}, {3, 4}, 5));
    CHECK_FALSE(within({}, {3, 5}, 5));
    const Vec corner = centre_of({max_coordinate, max_coordinate});
    CHECK_FALSE(within(Vec{} - corner, corner, 100 * metre));
    CHECK(distance_squared(Vec{} - corner, corner) > squared(corner.x));
}

TEST_CASE("A rectangle includes both corners") {
    constexpr Rect rect{-1, 0, 1, 1};
    CHECK(rect.area() == 6);
    CHECK(rect.contains(1, 1));
    CHECK_FALSE(rect.contains(2, 1));
    CHECK(rect.overlaps({1, 1, 5, 5}));
    CHECK_FALSE(rect.overlaps({2, 1, 5, 5}));
    CHECK(overlap_of(rect, {0, 1, 5, 5}) == Rect{0, 1, 1, 1});
    CHECK(overlap_of(rect, {2, 1, 5, 5}).width() == 0);
}

TEST_CASE("Yaw and scaling agree with trigonometry in every direction") {
    constexpr double turn = 2 * std::numbers::pi;
    Random random{2};
    for (int round = 0; round < 2000; ++round) {
        const Length reach = round % 2 == 0 ? 5 : max_coordinate * metre;
        const Vec direction{random.between(-reach, reach), random.between(-reach, reach)};
        const auto yaw = static_cast<std::int32_t>(yaw_of(direction));
        const double angle = std::atan2(direction.y, direction.x);
        REQUIRE((yaw >= 0 && yaw < yaw_per_turn));
        REQUIRE(std::abs(std::remainder(static_cast<double>(yaw) / yaw_per_radian - angle, turn)) < 0.002);
        const Vec scaled = scaled_to(direction, 200);
        REQUIRE(std::hypot(scaled.x, scaled.y) == Approx(direction == Vec{} ? 0 : 200).margin(0.71));
    }
}

TEST_CASE("The JSON writer puts commas only between values") {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("a:", "{").key("list").begin_array().value(1).begin_array().end_array().raw("");
    JsonWriter{text}.raw("2,3").value(true).end_array().field("end", "[").end_object();
    CHECK(text == R"({"a:":"{","list":[1,[],2,3,true],"end":"["})");
}

TEST_CASE("The JSON writer makes valid JSON of any text or number") {
    const auto written = [](auto value) {
        std::string text;
        JsonWriter{text}.value(value);
        return text;
    };
    CHECK(written("\"\\\n\x01é\xff") == "\"\\\"\\\\\\n\\u0001é\uFFFD\"");
    CHECK(written(std::string_view{"\0", 1}) == R"("\u0000")");
    CHECK(written(0.1) == "0.1");
    CHECK(written(std::nan("")) == "null");
    CHECK(written(std::numeric_limits<std::uint64_t>::max()) == "18446744073709551615");
    CHECK(written(std::int8_t{-5}) == "-5");
}

TEST_CASE("Content ids are equal by text and sort alphabetically") {
    const ContentId later{"zebra"};
    const ContentId earlier{"ant"};
    CHECK(later == ContentId{std::string{"zebra"}});
    CHECK(earlier < later);
    CHECK(fmt::format("{:>4}", earlier) == " ant");
    CHECK(ContentId{""} == ContentId{});
}

TEST_CASE("Looking for an id does not make it") {
    CHECK_FALSE(ContentId::find("typed by a player"));
    CHECK_FALSE(ContentId::find("typed by a player"));
    const ContentId known{"known"};
    CHECK(ContentId::find("known") == known);
}

TEST_CASE("Threads that make the same ids at once get the same ones") {
    const auto make_ids = [](std::vector<ContentId>& ids) {
        for (int number = 0; number < 2000; ++number) {
            ids.emplace_back(fmt::format("shared_{}", number));
        }
    };
    std::vector<ContentId> ours;
    std::vector<ContentId> theirs;
    std::thread other{make_ids, std::ref(theirs)};
    make_ids(ours);
    other.join();
    CHECK(ours == theirs);
}

} // namespace wildkeep::test
