#include "authoring/rewrite/matching.hpp"

#include "wildkeep/content/references.hpp"
#include "wildkeep/core/random.hpp"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace wildkeep::authoring {

namespace {

using Hashes = std::span<const std::uint64_t>;

struct Shared {
    std::vector<std::uint64_t> hashes;
    std::vector<std::size_t> positions;
};

Shared shared_parts(Hashes parts, Hashes others) {
    const std::unordered_set<std::uint64_t> known{others.begin(), others.end()};
    Shared shared;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        if (known.contains(parts[at])) {
            shared.hashes.push_back(parts[at]);
            shared.positions.push_back(at);
        }
    }
    return shared;
}

std::uint64_t hash_of_value(const Node& node) {
    if (node.kind == Node::Kind::integer || node.kind == Node::Kind::number) {
        return std::hash<double>{}(node.number);
    }
    if (node.is_scalar()) {
        return node.kind == Node::Kind::boolean ? node.integer + 1 : stable_hash(node.text);
    }
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    std::uint64_t hash = std::to_underlying(node.kind);
    for (const Node& child : node.children) {
        if (node.kind == Node::Kind::list) {
            hash = hash * odd + hash_of_value(child);
        } else if (child.kind != Node::Kind::null) {
            const std::uint64_t member = (stable_hash(child.key) + hash_of_value(child)) * odd;
            hash += (member ^ (member >> 29U)) * odd;
        }
    }
    return hash;
}

std::optional<std::uint64_t> hash_of_id(const Node& entry) {
    const Node* id = entry.find("id");
    return id != nullptr && id->is_scalar() ? std::optional{~hash_of_value(*id)} : std::nullopt;
}

void add_repeated_ids(const Node& list, std::unordered_set<std::uint64_t>& repeated) {
    std::unordered_set<std::uint64_t> seen;
    for (const Node& entry : list.children) {
        if (const std::optional<std::uint64_t> id = hash_of_id(entry); id && !seen.insert(*id).second) {
            repeated.insert(*id);
        }
    }
}

/// What an entry is known by: its id if it has one to itself, else all of it.
std::vector<std::uint64_t> entry_identities(const Node& list, const std::unordered_set<std::uint64_t>& repeated) {
    std::vector<std::uint64_t> identities;
    identities.reserve(list.children.size());
    for (const Node& entry : list.children) {
        const std::optional<std::uint64_t> id = hash_of_id(entry);
        identities.push_back(id && !repeated.contains(*id) ? *id : hash_of_value(entry));
    }
    return identities;
}

std::ptrdiff_t count_shared_members(const Node& before, const Node& after) {
    const MemberIndex members{after};
    return std::ranges::count_if(before.children, [&](const Node& member) {
        const Node* other = members.find(member.key);
        return other != nullptr && same_value(member, *other);
    });
}

/// Finds entries that were both moved and changed in one member, as by a new id. It compares every pair that is left
/// over, so it gives up where there are many.
void match_near_twins(const Node& before, const Node& after, Origins& origins, Origins& fates) {
    constexpr std::ptrdiff_t most_left_over = 32;
    const auto is_left_over = [](const std::optional<std::size_t>& match) { return !match; };
    if (std::ranges::count_if(origins, is_left_over) > most_left_over ||
        std::ranges::count_if(fates, is_left_over) > most_left_over) {
        return;
    }
    for (std::size_t at = 0; at < origins.size(); ++at) {
        const Node& now = after.children[at];
        for (std::size_t old = 0; !origins[at] && now.kind == Node::Kind::table && old < fates.size(); ++old) {
            const Node& was = before.children[old];
            const std::ptrdiff_t size =
                std::max({std::ssize(was.children), std::ssize(now.children), std::ptrdiff_t{2}});
            if (!fates[old] && was.kind == Node::Kind::table && count_shared_members(was, now) + 1 >= size) {
                origins[at] = old;
                fates[old] = at;
            }
        }
    }
}

void gather_leaves(const Node& node, std::uint64_t keys, std::vector<std::uint64_t>& leaves) {
    if (node.is_scalar()) {
        leaves.push_back(keys ^ hash_of_value(node));
    }
    for (const Node& child : node.children) {
        if (keys != 0 || (child.key != "id" && child.key != "renamed_from")) {
            gather_leaves(child, mix_bits(keys + stable_hash(child.key)), leaves);
        }
    }
}

void match_renamed(const Node& before, const Node& after, Origins& origins) {
    std::unordered_map<std::string_view, std::size_t> gone;
    const Origins fates = inverse_of(origins, before.children.size());
    for (std::size_t old = 0; old < fates.size(); ++old) {
        if (!fates[old] && before.children[old].find("id") != nullptr) {
            gone.emplace(text_of(before.children[old], "id"), old);
        }
    }
    for (std::size_t at = 0; at < origins.size(); ++at) {
        for (const std::string& former : content::former_ids_in(after.children[at])) {
            const auto old = gone.find(former);
            const auto likeness_to = [&](std::size_t was) {
                return likeness(before.children[was], after.children[at]);
            };
            // It may have taken the id of an entry that is removed.
            const std::optional<std::size_t> origin = origins[at];
            if (old != gone.end() && (!origin || likeness_to(old->second) > likeness_to(*origin))) {
                origins[at] = old->second;
                gone.erase(old);
            }
        }
    }
}

/// Finds entries that were renamed, and whose old id a later entry has taken.
void match_before_namesakes(const Node& before, const Node& after, Origins& origins) {
    constexpr std::ptrdiff_t most_left_over = 32;
    if (std::ranges::count(origins, std::optional<std::size_t>{}) > most_left_over) {
        return;
    }
    for (std::size_t at = 0; at < origins.size(); ++at) {
        for (std::size_t later = at + 1; !origins[at] && later < origins.size(); ++later) {
            const std::optional<std::size_t> old = origins[later];
            if (old && !same_value(before.children[*old], after.children[later]) &&
                likeness(before.children[*old], after.children[at]) >
                    std::max(0.5, likeness(before.children[*old], after.children[later]))) {
                std::swap(origins[at], origins[later]);
            }
        }
    }
}

/// Whether one is more likely an edit of the other than a new entry in its place.
bool entries_alike(const Node& before, const Node& after) {
    if (before.kind != Node::Kind::table || after.kind != Node::Kind::table) {
        return before.kind == after.kind || (before.is_scalar() && after.is_scalar());
    }
    if (before.find("id") == nullptr && after.find("id") == nullptr) {
        return true;
    }
    const std::ptrdiff_t shared = count_shared_members(before, after);
    return shared + 1 >= std::ssize(before.children) || 2 * shared > std::ssize(before.children) ||
           2 * likeness(before, after) > 1;
}

} // namespace

Origins match_in_order(Hashes before, Hashes after) {
    // Leaving out what only one side has spares the search its worst case, two sequences with little in common.
    const Shared old = shared_parts(before, after);
    const Shared now = shared_parts(after, before);
    dtl::Diff<std::uint64_t> diff{old.hashes, now.hashes};
    diff.compose();

    Origins origins(after.size());
    std::size_t old_at = 0;
    std::size_t now_at = 0;
    for (const auto& [hash, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON) {
            origins[now.positions[now_at]] = old.positions[old_at];
        }
        old_at += edit.type != dtl::SES_ADD ? 1 : 0;
        now_at += edit.type != dtl::SES_DELETE ? 1 : 0;
    }
    return origins;
}

Origins match_for_certain(const Node& before, const Node& after) {
    std::unordered_set<std::uint64_t> repeated;
    add_repeated_ids(before, repeated);
    add_repeated_ids(after, repeated);
    const std::vector<std::uint64_t> old_identities = entry_identities(before, repeated);
    const std::vector<std::uint64_t> new_identities = entry_identities(after, repeated);
    Origins origins = match_in_order(old_identities, new_identities);
    const Origins fates = inverse_of(origins, old_identities.size());

    std::unordered_map<std::uint64_t, std::deque<std::size_t>> unclaimed;
    for (std::size_t old = 0; old < fates.size(); ++old) {
        if (!fates[old]) {
            unclaimed[old_identities[old]].push_back(old);
        }
    }
    for (std::size_t at = 0; at < origins.size(); ++at) {
        const auto moved = origins[at] ? unclaimed.end() : unclaimed.find(new_identities[at]);
        if (moved != unclaimed.end() && !moved->second.empty()) {
            origins[at] = moved->second.front();
            moved->second.pop_front();
        }
    }
    match_renamed(before, after, origins);
    return origins;
}

double likeness(const Node& before, const Node& after) {
    std::array<std::vector<std::uint64_t>, 2> leaves;
    gather_leaves(before, 0, leaves[0]);
    gather_leaves(after, 0, leaves[1]);
    std::ranges::for_each(leaves, std::ranges::sort);
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(leaves[0], leaves[1], std::back_inserter(shared));
    const std::size_t all = leaves[0].size() + leaves[1].size();
    return all > 0 ? static_cast<double>(2 * shared.size()) / static_cast<double>(all) : 1;
}

Origins match_entries(const Node& before, const Node& after) {
    if (before.key == "tiles" && before.children.size() == after.children.size()) {
        Origins rows(after.children.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row] = row;
        }
        return rows;
    }
    Origins origins = match_for_certain(before, after);
    match_before_namesakes(before, after, origins);
    Origins fates = inverse_of(origins, before.children.size());
    std::size_t next = 0;
    for (std::size_t at = 0; at < origins.size(); ++at) {
        if (!origins[at] && next < fates.size() && !fates[next] &&
            entries_alike(before.children[next], after.children[at])) {
            origins[at] = next;
            fates[next] = at;
        }
        next = origins[at] ? *origins[at] + 1 : next;
    }
    match_near_twins(before, after, origins, fates);
    return origins;
}

Origins inverse_of(const Origins& origins, std::size_t size) {
    Origins inverse(size);
    for (std::size_t at = 0; at < origins.size(); ++at) {
        if (origins[at]) {
            inverse[*origins[at]] = at;
        }
    }
    return inverse;
}

} // namespace wildkeep::authoring
