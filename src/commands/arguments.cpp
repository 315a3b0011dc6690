#include "commands/groups.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::commands {

Arguments::Arguments(std::string_view text, std::string_view usage) : words_(split(text)), usage_(split(usage)) {}

std::vector<Arguments::Word> Arguments::split(std::string_view text) {
    std::vector<Word> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        const std::size_t closing_quote = text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
        const bool quoted = closing_quote != std::string_view::npos;
        const std::size_t end = quoted ? closing_quote + 1 : std::min(text.find(' '), text.size());
        words.push_back({quoted ? text.substr(1, closing_quote - 1) : text.substr(0, end), text});
        text.remove_prefix(end);
    }
    return words;
}

bool Arguments::fit_usage() const {
    const auto required = std::ranges::count_if(usage_, [](const Word& word) { return !word.text.starts_with('['); });
    const bool takes_rest = !usage_.empty() && usage_.back().text.contains("...");
    return std::ssize(words_) >= required && (takes_rest || words_.size() <= usage_.size());
}

std::string_view Arguments::word(std::size_t index) const {
    return has(index) ? words_[index].text : std::string_view{};
}

std::string_view Arguments::rest(std::size_t index) const {
    return has(index) ? words_[index].rest : std::string_view{};
}

Result<std::int64_t> Arguments::integer(std::size_t index, std::int64_t min, std::int64_t max) const {
    const std::optional<std::int64_t> number = parse_integer(word(index));
    if (!number || *number < min || *number > max) {
        return must_be(index, fmt::format("a whole number from {} to {}", min, max));
    }
    return *number;
}

Result<Length> Arguments::coordinate(std::size_t index) const {
    const std::optional<double> number = parse_number(word(index));
    if (!number || std::abs(*number) > max_coordinate) {
        return must_be(index, fmt::format("a number from -{0} to {0}", max_coordinate));
    }
    return from_metres(*number);
}

Result<EntityId> Arguments::entity(std::size_t index) const {
    const std::optional<std::int64_t> number = parse_integer(word(index).substr(word(index).starts_with('#') ? 1 : 0));
    if (!number || *number < 0) {
        return must_be(index, "an entity's id, as `look` shows staff");
    }
    return static_cast<EntityId>(*number);
}

std::unexpected<Failure> Arguments::must_be(std::size_t index, std::string_view what) const {
    std::string name{usage_[std::min(index, usage_.size() - 1)].text};
    std::erase_if(name, [](char letter) { return letter == '[' || letter == ']' || letter == '.'; });
    return fail(Code::bad_request, "{} must be {}, not \"{}\".", name, what, word(index));
}

Result<Vec> position_argument(const Arguments& arguments, std::size_t index) {
    const Length x = TRY(arguments.coordinate(index));
    const Length y = TRY(arguments.coordinate(index + 1));
    return Vec{x, y};
}

Result<const Character*> player_named(const World& world, std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const auto& [account, id] : world.players) {
        if (const auto* character = world.entities.find<Character>(id); lower_case(character->name) == wanted) {
            return character;
        }
    }
    return fail(Code::not_found, "No player called {} is in the world.", name);
}

std::optional<EntityId> Call::id_argument(std::size_t index) const {
    const Result<EntityId> id = arguments.entity(index);
    const std::string_view word = arguments.word(index);
    if (!id || table.roster.numeric_names.contains(word) || player_named(world, word)) {
        return std::nullopt;
    }
    return *id;
}

std::string Call::player_argument(std::size_t index) const {
    const std::optional<EntityId> id = id_argument(index);
    if (!id) {
        return std::string{arguments.word(index)};
    }
    const auto* present = world.entities.find<Character>(*id);
    return present != nullptr ? present->name : fmt::format("#{}", std::to_underlying(*id));
}

Result<std::string> name_argument(const Call& call, std::size_t index) {
    if (call.arguments.has(index)) {
        return call.player_argument(index);
    }
    if (call.caller.character == EntityId::none && call.caller.account == AccountId::none) {
        return fail(Code::bad_request, "At the console, name the player.");
    }
    return call.caller.name;
}

Result<std::int32_t> level_argument(const Arguments& arguments, std::size_t index, std::int32_t otherwise) {
    constexpr std::int64_t furthest_level = 1000;
    const std::int64_t level =
        TRY(arguments.has(index) ? arguments.integer(index, -furthest_level, furthest_level) : otherwise);
    return static_cast<std::int32_t>(level);
}

} // namespace wildkeep::commands
