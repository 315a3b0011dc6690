// Finding what a player means by a name: "rat", "2.rat" for the second nearest, "gi ra" for a giant rat, or an id.
#pragma once

#include "commands/groups.hpp"
#include "wildkeep/views/ways.hpp"

namespace wildkeep::commands {

/// How well a name answers to what was typed.
enum class Fit : std::uint8_t { none, part, beginnings, words, whole };

/// A name as it was typed, taken apart once, so that trying it on each candidate costs the same whatever its length.
class TypedName {
public:
    explicit TypedName(std::string_view text = {});

    /// `id` is the template's, which answers too.
    [[nodiscard]] Fit fit_of(std::string_view name, std::string_view id) const;

private:
    std::string_view text_;
    std::string lowered_;
    std::vector<std::string> words_; ///< Each once.
};

/// What was typed for one thing or several.
struct Wanted {
    explicit Wanted(std::string_view text);

    std::string_view name;           ///< Empty for anything.
    std::size_t nth = 1;             ///< "2.rat"
    bool all = false;                ///< "all", "all.rat" or "all rat"
    std::optional<std::uint64_t> id; ///< "#17", or "17" where nothing has that name
    TypedName typed;                 ///< Of `name`.

    /// The positions of those meant, given how well each candidate fits. Whole names come before the others.
    [[nodiscard]] std::vector<std::size_t> choose(std::span<const Fit> fits) const;
};

/// What the character can see near by on its own level, nearest first.
const std::vector<const Body*>& in_sight(const Call& call);

/// The ways on from where the character stands.
std::vector<Way> ways_on(const Call& call);

Fit fit_of(const World& world, const Body& body, const Wanted& wanted);

/// Those of `bodies` that are meant: one at most, but for "all".
std::vector<const Body*> bodies_called(const World& world, std::span<const Body* const> bodies, const Wanted& wanted);

/// The one in sight that is meant, of those that `suits` accepts.
Result<const Body*> body_called(const Call& call, std::string_view wanted,
                                const std::function<bool(const Body&)>& suits);

Result<EntityId> nearest_called(const Call& call, EntityKind kind, std::string_view wanted);

struct NamedStack {
    ItemId id{};
    std::optional<std::int32_t> quantity;
};

/// Those of `stacks` that "[N] NAME" or "all" means; "all" leaves out what is worn. Fails only for a bad N.
Result<std::vector<NamedStack>> stacks_called(const Catalog& catalog, const std::vector<Stack>& stacks,
                                              std::string_view text);

/// Reads arguments of the form "[N] NAME..." as one of `stacks`, which are in the pack if `carried`.
Result<NamedStack> stack_called(const Call& call, const std::vector<Stack>& stacks, bool carried);

/// The texts before and after the last use of a word, such as "from".
std::optional<std::pair<std::string_view, std::string_view>> split_at(std::string_view text, std::string_view word);

/// A walk that ends when it is within reach.
action::Walk approach(const Body& body);
action::Walk approach(const Place& place);

/// The action, after the walk if that is needed.
Effect after_walking(const Call& call, action::Walk walk, Action action);

/// The action, after a walk to that NPC or player if it is too far away to deal with.
Effect after_nearing(const Call& call, const Body& other, Action action);

/// The one of `all` that a name means, by the name and the id that `names_of` gives for each. Null if none does.
template <typename Candidate>
const Candidate* one_called(const Call& call, std::span<const Candidate> all, std::string_view text, auto names_of) {
    const Wanted wanted{text};
    call.work += work_of_names(all.size());
    const std::vector<std::size_t> meant = wanted.choose(to_vector<Fit>(all, [&](const Candidate& candidate) {
        const auto [name, id] = names_of(candidate);
        return wanted.typed.fit_of(name, id.text());
    }));
    return meant.empty() || wanted.all ? nullptr : &all[meant.front()];
}

/// Adds a command that any player with a character may use.
void add_for_players(Table& table, std::string_view name, std::string_view usage, std::string_view help,
                     std::function<Result<Effect>(Call&)> run, std::vector<std::string_view> aliases = {});

} // namespace wildkeep::commands
