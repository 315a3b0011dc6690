#include "support/test.hpp"
#include "wildkeep/core/dice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace wildkeep::test {

namespace {

Dice dice(std::string_view text) {
    const auto parsed = Dice::parse(text);
    INFO(text << ": " << (parsed ? "" : parsed.error()));
    REQUIRE(parsed);
    return *parsed;
}

std::string refusal(std::string_view text) {
    const auto parsed = Dice::parse(text);
    return parsed ? "accepted" : parsed.error();
}

/// The total of the highest `keep` dice for every way that they can fall.
std::vector<int> every_total(int count, int sides, int keep) {
    std::vector<int> totals;
    for (int roll = 0; roll < std::lround(std::pow(sides, count)); ++roll) {
        std::vector<int> faces;
        for (int rest = roll; std::ssize(faces) < count; rest /= sides) {
            faces.push_back(rest % sides + 1);
        }
        std::sort(faces.rbegin(), faces.rend());
        totals.push_back(std::accumulate(faces.begin(), faces.begin() + keep, 0));
    }
    return totals;
}

} // namespace

TEST_CASE("Dice follow the usual rules of arithmetic") {
    const auto [text, value] = GENERATE(table<std::string, int>({{"7", 7},
                                                                 {"007", 7},
                                                                 {"96-120", -24},
                                                                 {"2+3*4", 14},
                                                                 {"(2+3)*4", 20},
                                                                 {"10-3-2", 5},
                                                                 {"100/5/2", 10},
                                                                 {"-7/2", -3},
                                                                 {"2*-3", -6},
                                                                 {"-(1-4)", 3},
                                                                 {"+5", 5},
                                                                 {"5d1k2", 2},
                                                                 {" 3 D 1\t+ 1 ", 4}}));
    Random random{1};
    CHECK(dice(text).roll(random) == value);
}

TEST_CASE("Rolls reach both of their bounds and never pass them") {
    const auto [text, min, max] = GENERATE(table<std::string, int, int>({{"d6", 1, 6},
                                                                         {"1d25+95", 96, 120},
                                                                         {"(4d3K3)*2", 6, 18},
                                                                         {"1d4-1d4", -3, 3},
                                                                         {"-d4*(d3-2)", -4, 4},
                                                                         {"d20/-d2", -20, 0}}));
    const Dice rolled = dice(text);
    Random random{2};
    std::set<int> seen;
    for (int roll = 0; roll < 3000; ++roll) {
        seen.insert(rolled.roll(random));
    }
    CHECK(rolled.min() == min);
    CHECK(rolled.max() == max);
    CHECK(*seen.begin() == min);
    CHECK(*seen.rbegin() == max);
}

TEST_CASE("Constant dice need no parsing") {
    Random random{3};
    CHECK(Dice{}.roll(random) == 0);
    CHECK(Dice{-4}.roll(random) == -4);
    CHECK(Dice{}.yield()->chance == 0);
    CHECK(Dice{9}.yield()->mean == 9);
}

TEST_CASE("Malformed dice are refused with what was expected and where") {
    CHECK(refusal("") == "expected a number or dice such as 2d6 at the end");
    CHECK(refusal("2d") == "expected the number of sides at the end");
    CHECK(refusal("2d6k+1") == "expected how many dice to keep at \"+1\"");
    CHECK(refusal("(1d6") == "expected \")\" at the end");
    CHECK(refusal("1 2") == "expected +, -, * or / at \"2\"");
    CHECK(refusal("1.5\x1b") == "expected +, -, * or / at \".5 \"");
}

TEST_CASE("Dice past a limit are refused with that limit") {
    CHECK(refusal("1000d6") == "accepted");
    CHECK_THAT(refusal("600d6+401d6"), mentions("1 to 1000 dice"));
    CHECK_THAT(refusal("99999999999999999999d6"), mentions("1 to 1000 dice"));
    CHECK_THAT(refusal("0d6"), mentions("1 to 1000 dice"));
    CHECK_THAT(refusal("1d0"), mentions("1 to 1000000000 sides"));
    CHECK_THAT(refusal("2d6k3"), mentions("keep from 1 to 2"));
    CHECK(refusal("2147483647") == "accepted");
    CHECK_THAT(refusal("2147483648"), mentions("2147483647"));
    CHECK_THAT(refusal("3d1000000000"), mentions("2147483647"));
    CHECK_THAT(refusal("(-2147483647-1)/-1"), mentions("2147483647"));
    CHECK_THAT(refusal("6/(1d3-2)"), mentions("divisor"));
    CHECK(refusal(std::string(16, '(') + "1" + std::string(16, ')')) == "accepted");
    CHECK_THAT(refusal(std::string(17, '(') + "1" + std::string(17, ')')), mentions("16 deep"));
    CHECK_THAT(refusal(std::string(201, '1')), mentions("200 characters"));
}

TEST_CASE("Any text is either refused or rolls within its bounds") {
    constexpr std::string_view alphabet = "0112233456789dddk+-*/() ";
    Random random{4};
    int accepted = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text(random.below(12), ' ');
        std::ranges::generate(text, [&] { return alphabet[random.below(alphabet.size())]; });
        if (const auto parsed = Dice::parse(text)) {
            const int value = parsed->roll(random);
            CAPTURE(text);
            REQUIRE((value >= parsed->min() && value <= parsed->max()));
            ++accepted;
        }
    }
    CHECK(accepted > 2000);
}

TEST_CASE("A yield equals a count of every way that the dice can fall") {
    Random random{5};
    for (int round = 0; round < 100; ++round) {
        const int count = random.between(1, 4);
        const int sides = random.between(1, 6);
        const int keep = random.between(1, count);
        const int less = random.between(0, 8);
        const int divisor_sides = random.between(1, 3);
        const std::string text = fmt::format("({}d{}k{}-{})*3/d{}", count, sides, keep, less, divisor_sides);
        const std::vector<int> totals = every_total(count, sides, keep);
        const double share = 1.0 / static_cast<double>(totals.size()) / divisor_sides;
        Dice::Yield expected;
        for (const int total : totals) {
            for (int divisor = 1; divisor <= divisor_sides; ++divisor) {
                const int quantity = std::max((total - less) * 3 / divisor, 0);
                expected.chance += quantity > 0 ? share : 0;
                expected.mean += quantity * share;
            }
        }
        CAPTURE(text);
        const std::optional<Dice::Yield> yield = dice(text).yield();
        REQUIRE(yield);
        REQUIRE(yield->chance == Approx(expected.chance).epsilon(1e-10));
        REQUIRE(yield->mean == Approx(expected.mean).epsilon(1e-10));
    }
}

TEST_CASE("Rolls that keep the highest dice average what the yield says") {
    const Dice ability = dice("4d6k3");
    CHECK(ability.yield()->mean == Approx(15869.0 / 1296).epsilon(1e-12));
    Random random{6};
    double sum = 0;
    for (int roll = 0; roll < 100'000; ++roll) {
        sum += ability.roll(random);
    }
    CHECK(sum / 100'000 == Approx(ability.yield()->mean).margin(0.04));
}

TEST_CASE("Huge dice have a yield if a formula gives it, and none if they would have to be counted") {
    CHECK(dice("1000d1000*2-5").yield()->mean == 1'000'995);
    CHECK(dice("100d100-5050").yield()->chance == Approx(0.4993).margin(0.0001));
    CHECK_FALSE(dice("1d1000000000/3").yield());
    CHECK_FALSE(dice("1000d1000k500").yield());
    CHECK_FALSE(dice("d40000*d40000-5").yield());
}

} // namespace wildkeep::test
