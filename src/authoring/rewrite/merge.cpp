#include "authoring/rewrite/matching.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::authoring {

namespace {

bool same_or_both_absent(const Node* left, const Node* right) {
    return left == nullptr || right == nullptr ? left == right : same_value(*left, *right);
}

/// Empty unless all three have one shape, and no cell was painted in two ways.
std::optional<std::string> merge_painted_cells(std::string_view base, std::string_view ours, std::string_view theirs) {
    std::string merged;
    while (!base.empty() && !ours.empty() && !theirs.empty()) {
        const std::string_view was = take_character(base).bytes;
        const std::string_view our = take_character(ours).bytes;
        const std::string_view their = take_character(theirs).bytes;
        if ((our != was && their != was && our != their) || (was == "\n") != (our == "\n") ||
            (was == "\n") != (their == "\n")) {
            return std::nullopt;
        }
        merged += our != was ? our : their;
    }
    return base.empty() && ours.empty() && theirs.empty() ? std::optional{merged} : std::nullopt;
}

bool was_reordered(Origins origins) {
    std::erase(origins, std::nullopt);
    return !std::ranges::is_sorted(origins);
}

class TreeMerge {
public:
    std::optional<Node> merge(const Node* base, const Node* ours, const Node* theirs) {
        if (same_or_both_absent(base, ours) || same_or_both_absent(ours, theirs)) {
            return theirs != nullptr ? std::optional{*theirs} : std::nullopt;
        }
        if (same_or_both_absent(base, theirs)) {
            return ours != nullptr ? std::optional{*ours} : std::nullopt;
        }
        if (ours == nullptr || theirs == nullptr || ours->kind != theirs->kind ||
            (base != nullptr && base->kind != ours->kind)) {
            return conflict();
        }
        const Node empty{.kind = ours->kind};
        const Node& was = base != nullptr ? *base : empty;
        if (ours->key == "tiles") {
            return merge_tiles(was, *ours, *theirs);
        }
        if (ours->is_scalar()) {
            return conflict();
        }
        return ours->kind == Node::Kind::table ? merge_tables(was, *ours, *theirs) : merge_lists(was, *ours, *theirs);
    }

    std::vector<Pointer> conflicts;

private:
    /// One side's list, and how it stands to the base.
    struct Side {
        Side(const Node& base, const Node& list)
            : entries(list.children),
              origins(match_entries(base, list)),
              fates(inverse_of(origins, base.children.size())) {}

        [[nodiscard]] const Node* successor_of(std::size_t old) const {
            return fates[old] ? &entries[*fates[old]] : nullptr;
        }

        std::span<const Node> entries;
        Origins origins;
        Origins fates;
    };

    std::nullopt_t conflict() {
        if (conflicts.empty() || conflicts.back() != here_) {
            conflicts.push_back(here_);
        }
        return std::nullopt;
    }

    std::optional<Node> merge_below(Pointer::value_type step, const Node* base, const Node* ours, const Node* theirs) {
        here_.push_back(std::move(step));
        std::optional<Node> merged = merge(base, ours, theirs);
        here_.pop_back();
        return merged;
    }

    std::optional<Node> merge_tiles(const Node& base, const Node& ours, const Node& theirs) {
        Node merged = ours;
        const std::optional<std::string> text = merge_painted_cells(base.text, ours.text, theirs.text);
        if (!text || base.children.size() != ours.children.size() || base.children.size() != theirs.children.size()) {
            return conflict();
        }
        merged.text = *text;
        for (std::size_t row = 0; row < base.children.size(); ++row) {
            here_.emplace_back(row);
            merged.children[row] =
                merge_tiles(base.children[row], ours.children[row], theirs.children[row]).value_or(Node{});
            here_.pop_back();
        }
        return merged;
    }

    Node merge_tables(const Node& base, const Node& ours, const Node& theirs) {
        const MemberIndex was{base};
        const MemberIndex our{ours};
        const MemberIndex their{theirs};
        Node merged{.kind = Node::Kind::table, .key = ours.key};
        for (const Node* side : {&ours, &theirs}) {
            for (const Node& member : side->children) {
                const std::string& key = member.key;
                if (member.kind == Node::Kind::null || (side == &theirs && our.find(key) != nullptr)) {
                    continue;
                }
                if (std::optional<Node> value = merge_below(key, was.find(key), our.find(key), their.find(key))) {
                    merged.children.push_back(std::move(*value));
                }
            }
        }
        return merged;
    }

    /// What becomes of each entry of the base.
    std::vector<std::optional<Node>> merge_old_entries(const Node& base, const Side& our, const Side& their) {
        std::vector<std::optional<Node>> merged;
        merged.reserve(base.children.size());
        for (std::size_t old = 0; old < base.children.size(); ++old) {
            const Node* was = &base.children[old];
            merged.push_back(our.fates[old]
                                 ? merge_below(*our.fates[old], was, our.successor_of(old), their.successor_of(old))
                                 : merge(was, nullptr, their.successor_of(old)));
        }
        return merged;
    }

    /// Whether they added our new entry too. Another one of the same id is a conflict.
    bool added_by_both(std::size_t at, const Side& our, std::span<const Node* const> their_additions) {
        const Node& entry = our.entries[at];
        const std::string_view id = text_of(entry, "id");
        const auto twin = std::ranges::find_if(their_additions, [&](const Node* other) {
            return id.empty() ? same_value(entry, *other) : id == text_of(*other, "id");
        });
        if (twin != their_additions.end() && !same_value(entry, **twin)) {
            here_.emplace_back(at);
            conflict();
            here_.pop_back();
        }
        return twin != their_additions.end();
    }

    /// Each side's new entries go after the old entry that they followed.
    std::optional<Node> merge_lists(const Node& base, const Node& ours, const Node& theirs) {
        const Side our{base, ours};
        const Side their{base, theirs};
        if (was_reordered(our.origins) && was_reordered(their.origins) && our.origins != their.origins) {
            return conflict();
        }
        std::vector<std::optional<Node>> olds = merge_old_entries(base, our, their);
        std::vector<std::vector<const Node*>> following(olds.size() + 1);
        std::vector<const Node*> their_additions;
        for (const Side* side : {&their, &our}) {
            for (std::size_t at = 0, slot = 0; at < side->entries.size(); ++at) {
                if (const std::optional<std::size_t> old = side->origins[at]) {
                    slot = olds[*old] ? *old + 1 : slot;
                } else if (side == &their) {
                    following[slot].push_back(their_additions.emplace_back(&their.entries[at]));
                } else if (!added_by_both(at, our, their_additions)) {
                    following[slot].push_back(&our.entries[at]);
                }
            }
        }
        Node merged{.kind = Node::Kind::list, .key = ours.key};
        const auto add_following = [&](std::size_t slot) {
            for (const Node* entry : following[slot]) {
                merged.children.push_back(*entry);
            }
        };
        add_following(0);
        for (const std::optional<std::size_t> old : was_reordered(our.origins) ? our.origins : their.origins) {
            if (old && olds[*old]) {
                merged.children.push_back(std::move(*olds[*old]));
                add_following(*old + 1);
            }
        }
        return merged;
    }

    Pointer here_;
};

} // namespace

std::expected<Node, std::vector<Pointer>> merge_trees(const Node& base, const Node& ours, const Node& theirs) {
    TreeMerge merge;
    std::optional<Node> merged = merge.merge(&base, &ours, &theirs);
    if (!merge.conflicts.empty()) {
        return std::unexpected{std::move(merge.conflicts)};
    }
    return std::move(*merged);
}

} // namespace wildkeep::authoring
