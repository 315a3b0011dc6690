// What the checks of an `expect` step are made from.
#pragma once

#include "scenario/play.hpp"
#include "wildkeep/world/world.hpp"

#include <cmath>
#include <limits>

namespace wildkeep::scenario {

inline constexpr double largest_bound = 1e15;

/// A number, or {min, max} with either left out.
struct Bounds {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::string text;

    static Bounds read(const document::Value& value, double tolerance = 0) {
        if (!value.is(document::Node::Kind::table)) {
            if (!value) {
                value.error("\"{}\" needs a number, or a min or max", value.key());
            }
            const double exact = value.number(-largest_bound, largest_bound).value_or(0);
            return {exact - tolerance, exact + tolerance, fmt::format("{}", exact)};
        }
        document::Fields fields{value};
        const std::optional<double> min = fields["min"].number(-largest_bound, largest_bound);
        const std::optional<double> max = fields["max"].number(-largest_bound, largest_bound);
        if (fields.finish() && !min && !max) {
            value.error("\"{}\" needs a min or a max", value.key());
        }
        Bounds bounds;
        bounds.min = min.value_or(bounds.min);
        bounds.max = max.value_or(bounds.max);
        bounds.text = min && max ? fmt::format("from {} to {}", *min, *max)
                                 : fmt::format("at {} {}", min ? "least" : "most", min.value_or(bounds.max));
        return bounds;
    }

    template <typename Number>
    [[nodiscard]] Checked<> check(std::string_view what, Number actual) const {
        const auto number = static_cast<double>(actual);
        if (number >= min && number <= max) {
            return {};
        }
        return mismatch(fmt::format("{} = {}", what, text), fmt::format("{}", std::round(number * 1000) / 1000));
    }
};

inline Checked<> check_text(std::string_view what, const std::string& expected, std::string_view actual) {
    return expected == actual ? Checked<>{} : mismatch(fmt::format("{} = {}", what, expected), std::string{actual});
}

/// An id that the content lacks is a mistake, and not a count of 0 that would pass unnoticed.
template <typename Definition>
std::unexpected<Mismatch> unknown(const Definitions<Definition>& definitions, std::string_view kind,
                                  const std::string& id) {
    return mismatch(fmt::format("the content to have the {} \"{}\"", kind, id),
                    "it has none" + definitions.suggestion(id));
}

inline const World& world_of(Play& play) {
    return play.server.host().world();
}

inline const Character& character_of(Play& play, const Client& client) {
    return *world_of(play).entities.find<Character>(client.self);
}

/// For each member of a table of ids, adds the check that `make` builds from its id and value.
template <typename Checks, typename Make>
void for_each_id(const document::Value& table, Checks& checks, const Make& make) {
    for (const document::Value& member : table.members()) {
        checks.emplace_back(make(std::string{member.key()}, member));
    }
}

inline std::int64_t quantity_in(const std::vector<Stack>& stacks, std::string_view item) {
    std::int64_t quantity = 0;
    for (const Stack& stack : stacks) {
        quantity += stack.item.text() == item ? stack.quantity : 0;
    }
    return quantity;
}

/// The keys about stats, resources, effects, classes, storages and custom messages.
void read_rule_checks(document::Fields& fields, std::vector<PlayerRun>& checks);
/// The keys about dialogues, quests and trades.
void read_play_checks(document::Fields& fields, std::vector<PlayerRun>& checks);
void read_store_checks(const document::Value& stores, std::vector<Run>& checks);
void read_emitted_checks(const document::Value& events, std::vector<Run>& checks);

} // namespace wildkeep::scenario
