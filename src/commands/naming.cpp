#include "commands/naming.hpp"

#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/dealings.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

/// Takes the next word off `text`, and is empty if there is none.
std::string_view take_word_of_name(std::string_view& text) {
    const auto is_gap = [](char letter) {
        return letter == ' ' || letter == '-' || letter == '_' || letter == ',' || letter == ':' || letter == '(' ||
               letter == ')';
    };
    const auto* start = std::ranges::find_if_not(text, is_gap);
    const std::string_view word{start, std::find_if(start, text.end(), is_gap)};
    text = {word.end(), text.end()};
    return word;
}

/// How well one typed word fits the best of a name's words.
Fit fit_of_word(std::string_view name, std::string_view typed) {
    Fit best = Fit::none;
    for (std::string_view word = take_word_of_name(name); !word.empty(); word = take_word_of_name(name)) {
        if (word == typed) {
            return Fit::words;
        }
        const bool is_plural = typed.ends_with('s') && typed.substr(0, typed.size() - 1) == word;
        best = is_plural || word.starts_with(typed) ? Fit::beginnings : best;
    }
    return best;
}

std::string_view without_quotes(std::string_view text) {
    text = trimmed(text);
    return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

std::string_view template_of_body(const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        return npc->mobile.text();
    }
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        return drop->stack.item.text();
    }
    const auto* node = Entities::as<ResourceNode>(body);
    return node != nullptr ? node->item.text() : std::string_view{};
}

Fit fit_with_id(std::uint64_t own, std::string_view name, std::string_view template_id, const Wanted& wanted) {
    if (wanted.id) {
        // A name or a template's id may be a number too. A name wins, and "#17" is none.
        if (name == wanted.name && !name.starts_with('#')) {
            return Fit::whole;
        }
        return wanted.id == own ? Fit::words : template_id == wanted.name ? Fit::part : Fit::none;
    }
    return wanted.name.empty() ? Fit::words : wanted.typed.fit_of(name, template_id);
}

} // namespace

TypedName::TypedName(std::string_view text) : text_(text), lowered_(lower_case(text)) {
    std::vector<std::string_view> words;
    std::string_view rest = lowered_;
    for (std::string_view word = take_word_of_name(rest); !word.empty(); word = take_word_of_name(rest)) {
        words.push_back(word);
    }
    if (words.size() > 1 && (words.front() == "the" || words.front() == "a" || words.front() == "an")) {
        words.erase(words.begin());
    }
    std::ranges::sort(words);
    words_.assign(words.begin(), std::ranges::unique(words).begin());
}

Fit TypedName::fit_of(std::string_view name, std::string_view id) const {
    const std::string own = lower_case(name);
    if (own == lowered_ || (!id.empty() && id == text_)) {
        return Fit::whole;
    }
    // This ends at the first word that does not fit, and only as many can fit as `own` has letters.
    Fit worst = words_.empty() ? Fit::none : Fit::words;
    for (auto word = words_.begin(); word != words_.end() && worst != Fit::none; ++word) {
        worst = std::min(worst, fit_of_word(own, *word));
    }
    return worst == Fit::none && own.contains(lowered_) ? Fit::part : worst;
}

Wanted::Wanted(std::string_view text) : name(without_quotes(text)) {
    const std::size_t end = std::min(name.find_first_of(". "), name.size());
    const std::string_view rest = without_quotes(name.substr(std::min(end + 1, name.size())));
    const std::optional<std::int64_t> number = parse_integer(name.substr(0, end).substr(name.starts_with('#') ? 1 : 0));
    if (lower_case(name.substr(0, end)) == "all") {
        all = true;
        name = rest;
    } else if (number > 0 && end == name.size()) {
        id = *number;
    } else if (number > 0 && name[end] == '.' && !rest.empty()) {
        nth = static_cast<std::size_t>(*number);
        name = rest;
    }
    typed = TypedName{name};
}

std::vector<std::size_t> Wanted::choose(std::span<const Fit> fits) const {
    const Fit best = fits.empty() ? Fit::none : std::ranges::max(fits);
    const Fit least = std::clamp(best, Fit::part, Fit::words);
    std::vector<std::size_t> chosen;
    for (const bool whole : {true, false}) {
        for (std::size_t i = 0; i < fits.size(); ++i) {
            if (fits[i] >= least && (fits[i] == Fit::whole) == whole) {
                chosen.push_back(i);
            }
        }
    }
    if (all) {
        return chosen;
    }
    return nth <= chosen.size() ? std::vector{chosen[nth - 1]} : std::vector<std::size_t>{};
}

const std::vector<const Body*>& in_sight(const Call& call) {
    if (!call.seen) {
        call.seen = bodies_seen(call.world, call.character());
        call.work += work_of_sight(call.world, call.character().place);
    }
    return *call.seen;
}

std::vector<Way> ways_on(const Call& call) {
    call.work += work_of_ways(call.world, call.character().place);
    return ways_from(call.world, call.character().place);
}

Fit fit_of(const World& world, const Body& body, const Wanted& wanted) {
    return fit_with_id(std::to_underlying(body.id), display_name(world, body), template_of_body(body), wanted);
}

std::vector<const Body*> bodies_called(const World& world, std::span<const Body* const> bodies, const Wanted& wanted) {
    std::vector<Fit> fits(bodies.size());
    std::ranges::transform(bodies, fits.begin(), [&](const Body* body) { return fit_of(world, *body, wanted); });
    std::vector<const Body*> meant;
    std::ranges::transform(wanted.choose(fits), std::back_inserter(meant), [&](std::size_t i) { return bodies[i]; });
    return meant;
}

Result<const Body*> body_called(const Call& call, std::string_view wanted,
                                const std::function<bool(const Body&)>& suits) {
    std::vector<const Body*> bodies = in_sight(call);
    std::erase_if(bodies, [&](const Body* body) { return !suits(*body); });
    call.work += work_of_names(bodies.size());
    const std::vector<const Body*> meant = bodies_called(call.world, bodies, Wanted{wanted});
    if (meant.empty()) {
        return refuse(*call.world.catalog, Code::not_found, "sees_none", wanted);
    }
    return meant.front();
}

Result<EntityId> nearest_called(const Call& call, EntityKind kind, std::string_view wanted) {
    const Result<const Body*> body = body_called(call, wanted, [&](const Body& one) { return one.kind == kind; });
    return body ? Result<EntityId>{(*body)->id} : std::unexpected{body.error()};
}

Result<std::vector<NamedStack>> stacks_called(const Catalog& catalog, const std::vector<Stack>& stacks,
                                              std::string_view text) {
    const Arguments words{text, "[N] NAME..."};
    std::optional<std::int32_t> quantity;
    if (words.has(1) && parse_integer(words.word(0))) {
        const std::int64_t count = TRY(words.integer(0, 1, max_quantity));
        quantity = static_cast<std::int32_t>(count);
    }
    const Wanted wanted{words.rest(quantity ? 1 : 0)};
    const std::vector<const Stack*> known = usable(catalog, stacks);
    std::vector<Fit> fits(known.size());
    std::ranges::transform(known, fits.begin(), [&](const Stack* stack) {
        return wanted.all && stack->worn
                   ? Fit::none
                   : fit_with_id(std::to_underlying(stack->id), item_name(catalog, *stack), stack->item.text(), wanted);
    });
    std::vector<NamedStack> meant;
    std::ranges::transform(wanted.choose(fits), std::back_inserter(meant),
                           [&](std::size_t i) { return NamedStack{known[i]->id, quantity}; });
    return meant;
}

Result<NamedStack> stack_called(const Call& call, const std::vector<Stack>& stacks, bool carried) {
    const Catalog& catalog = *call.world.catalog;
    const std::string_view text = call.arguments.rest(0);
    const std::vector<NamedStack> meant = TRY(stacks_called(catalog, stacks, text));
    if (meant.empty() || Wanted{text}.all) {
        return carried ? refuse(catalog, Code::not_found, "carries_none", text)
                       : refuse(catalog, Code::not_found, "sees_none", text);
    }
    return meant.front();
}

std::optional<std::pair<std::string_view, std::string_view>> split_at(std::string_view text, std::string_view word) {
    const std::size_t at = lower_case(text).rfind(fmt::format(" {} ", word));
    if (at == std::string::npos) {
        return std::nullopt;
    }
    return std::pair{trimmed(text.substr(0, at)), trimmed(text.substr(at + word.size() + 2))};
}

action::Walk approach(const Body& body) {
    return {.purpose = action::Walk::Purpose::approach, .target = body.id};
}

action::Walk approach(const Place& place) {
    return {.purpose = action::Walk::Purpose::approach, .to = place};
}

Effect after_walking(const Call& call, action::Walk walk, Action action) {
    if (is_at_hand(call.world, call.character(), walk)) {
        return call.intent(std::move(action));
    }
    return Plan{.steps = {std::move(walk), std::move(action)}};
}

Effect after_nearing(const Call& call, const Body& other, Action action) {
    return can_deal_with(call.world, call.character(), other) ? Effect{call.intent(std::move(action))}
                                                              : after_walking(call, approach(other), std::move(action));
}

void add_for_players(Table& table, std::string_view name, std::string_view usage, std::string_view help,
                     std::function<Result<Effect>(Call&)> run, std::vector<std::string_view> aliases) {
    table.add({name, usage, Role::player, Needs::character, help, std::move(run), std::move(aliases)});
}

} // namespace wildkeep::commands
