#include "wildkeep/authoring/merge.hpp"

#include "authoring/rewrite/matching.hpp"
#include "wildkeep/core/text.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <list>
#include <set>

namespace wildkeep::authoring {

namespace {

bool same_or_both_absent(const Node* left, const Node* right) {
    return left == nullptr || right == nullptr ? left == right : same_value(*left, *right);
}

/// A cell that was painted in two ways is as `winner` has it. Cutting a cell off the end counts as painting it.
std::string merge_row(std::string_view base, std::string_view winner, std::string_view other) {
    const auto take_cell = [](std::string_view& row) { return row.empty() ? row : take_character(row).bytes; };
    std::string merged;
    while (!winner.empty() || !other.empty()) {
        const std::string_view was = take_cell(base);
        const std::string_view first = take_cell(winner);
        const std::string_view second = take_cell(other);
        merged += first != was ? first : second;
    }
    return merged;
}

/// `tiles` as a list of rows, also if it is one block of text.
std::vector<Node> rows_of(const Node& tiles) {
    std::vector<Node> rows = tiles.children;
    for (const std::string_view line : split_lines(tiles.text)) {
        rows.push_back(text_node(line.substr(0, line.find('\n'))));
    }
    return rows;
}

bool is_list_of_tables(const Node* node) {
    return node != nullptr && node->kind == Node::Kind::list && !node->children.empty() &&
           node->children.front().kind == Node::Kind::table;
}

void replace_in_tiles(Node& node, const std::string& from, const std::string& to, bool is_tiles = false) {
    if (is_tiles) {
        boost::algorithm::replace_all(node.text, from, to);
    }
    for (Node& child : node.children) {
        replace_in_tiles(child, from, to, is_tiles || child.key == "tiles");
    }
}

/// Where each gave one new letter of the legend to a different terrain, ours takes another letter.
Node with_distinct_letters(const Node& base, Node ours, const Node& theirs) {
    constexpr std::string_view spares = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+*=%&$@^<>/|;!?";
    Node* legend = find_member(ours, "legend");
    const auto meaning = [](const Node& file, std::string_view letter) {
        return file.find("legend") != nullptr ? file.find("legend")->find(letter) : nullptr;
    };
    for (Node& entry : legend != nullptr ? std::span{legend->children} : std::span<Node>{}) {
        const Node* their = meaning(theirs, entry.key);
        const auto* spare = std::ranges::find_if(spares, [&](const char& letter) {
            return meaning(ours, {&letter, 1}) == nullptr && meaning(theirs, {&letter, 1}) == nullptr;
        });
        if (their != nullptr && !same_value(entry, *their) && meaning(base, entry.key) == nullptr &&
            spare != spares.end()) {
            replace_in_tiles(ours, std::exchange(entry.key, {*spare}), {*spare});
        }
    }
    return ours;
}

bool was_reordered(Origins origins) {
    std::erase(origins, std::nullopt);
    return !std::ranges::is_sorted(origins);
}

/// How many in a row have no match, from `first` on.
std::size_t count_unmatched(const Origins& matches, std::size_t first) {
    const auto rest = std::span{matches}.subspan(first);
    return std::ranges::find_if(rest, [](const auto& match) { return match.has_value(); }) - rest.begin();
}

/// One person's list, and how it stands to the base.
struct Side {
    Side(const Node& base, const Node& list)
        : entries(list.children),
          origins(match_for_certain(base, list)),
          fates(inverse_of(origins, base.children.size())) {
        for (std::size_t at = 0; at < entries.size(); ++at) {
            if (!origins[at]) {
                const std::size_t count = count_unmatched(origins, at);
                const std::size_t old = at > 0 ? *origins[at - 1] + 1 : 0;
                pair_up(std::span{base.children}.subspan(old, count_unmatched(fates, old)), old,
                        entries.subspan(at, count), at);
                at += count;
            }
        }
    }

    /// Entries without ids were edited in place if as many stand where they stood. Otherwise nobody can tell which
    /// became which.
    void pair_up(std::span<const Node> gone, std::size_t first_old, std::span<const Node> come, std::size_t first_new) {
        const auto id_of = [](const Node& entry) { return text_of(entry, "id"); };
        std::set<std::string_view> new_ids;
        std::ranges::transform(come, std::inserter(new_ids, new_ids.end()), id_of);
        for (std::size_t at = 0; at < gone.size(); ++at) {
            if (gone.size() == come.size() && id_of(gone[at]) == id_of(come[at])) {
                origins[first_new + at] = first_old + at;
                fates[first_old + at] = first_new + at;
            } else if (new_ids.contains(id_of(gone[at]))) {
                untraceable.push_back(first_old + at);
            }
        }
    }

    [[nodiscard]] const Node* successor_of(std::size_t old) const {
        return fates[old] ? &entries[*fates[old]] : nullptr;
    }

    /// Whether it changed or deleted an entry that cannot be followed through the other's edit.
    [[nodiscard]] bool touches_untraceable(const Node& base, const Side& other) const {
        return std::ranges::any_of(other.untraceable, [&](std::size_t old) {
            return !same_or_both_absent(&base.children[old], successor_of(old));
        });
    }

    std::span<const Node> entries;
    Origins origins;
    Origins fates;
    std::vector<std::size_t> untraceable;
};

class TreeMerge {
public:
    explicit TreeMerge(std::span<const Choice> choices) : choices_(choices) {}

    std::optional<Node> merge(const Node* base, const Node* ours, const Node* theirs) {
        if (same_or_both_absent(base, ours) || same_or_both_absent(ours, theirs)) {
            return theirs != nullptr ? std::optional{*theirs} : std::nullopt;
        }
        if (same_or_both_absent(base, theirs)) {
            return ours != nullptr ? std::optional{*ours} : std::nullopt;
        }
        if (base != nullptr && ours != nullptr && theirs != nullptr && ours->key == "tiles") {
            return merge_tiles(*base, *ours, *theirs);
        }
        // Removing a list of things is removing each of them.
        if (is_list_of_tables(base) &&
            (ours == nullptr ? is_list_of_tables(theirs) : theirs == nullptr && is_list_of_tables(ours))) {
            const Node none{.kind = Node::Kind::list, .key = base->key};
            Node left = merge_lists(*base, ours != nullptr ? *ours : none, theirs != nullptr ? *theirs : none);
            return left.children.empty() ? std::nullopt : std::optional{std::move(left)};
        }
        // Two new files of one name are joined only if they are lists of things, and not each one thing.
        if (ours == nullptr || theirs == nullptr || ours->kind != theirs->kind ||
            (base != nullptr ? base->kind != ours->kind : here_.empty() && ours->find("id") != nullptr)) {
            return choose_between(ours, theirs);
        }
        const Node empty{.kind = ours->kind};
        const Node& was = base != nullptr ? *base : empty;
        if (ours->is_scalar() || ours->key == "tiles") {
            return choose_between(ours, theirs);
        }
        return ours->kind == Node::Kind::table ? merge_tables(was, *ours, *theirs) : merge_lists(was, *ours, *theirs);
    }

    std::vector<Clash> clashes;

private:
    /// One step down, for as long as this lives.
    class Below {
    public:
        Below(TreeMerge& merge, std::optional<Pointer::value_type> step, Pointer::value_type label)
            : merge_(&merge), here_(merge.here_), trail_(merge.trail_) {
            if (step) {
                merge.here_.push_back(*step);
            }
            merge.trail_.push_back(std::move(label));
        }
        ~Below() {
            merge_->here_ = std::move(here_);
            merge_->trail_ = std::move(trail_);
        }

    private:
        TreeMerge* merge_;
        Pointer here_;
        Pointer trail_;
    };

    Choice clash(const Node* ours, const Node* theirs, bool separable = false) {
        clashes.push_back(
            {here_, trail_, ours != nullptr ? *ours : Node{}, theirs != nullptr ? *theirs : Node{}, separable});
        return clashes.size() <= choices_.size() ? choices_[clashes.size() - 1] : Choice::yours;
    }

    std::optional<Node> choose_between(const Node* ours, const Node* theirs) {
        const Node* chosen = clash(ours, theirs) == Choice::theirs ? theirs : ours;
        return chosen != nullptr ? std::optional{*chosen} : std::nullopt;
    }

    std::optional<Node> merge_tiles(const Node& base, const Node& ours, const Node& theirs) {
        const std::vector<Node> was = rows_of(base);
        const std::vector<Node> our = rows_of(ours);
        const std::vector<Node> their = rows_of(theirs);
        if (was.size() != our.size() || was.size() != their.size()) {
            return choose_between(&ours, &theirs);
        }
        Node merged{.kind = theirs.kind, .key = ours.key};
        for (std::size_t row = 0; row < was.size(); ++row) {
            const Below below{*this, row, row};
            std::string text = merge_row(was[row].text, our[row].text, their[row].text);
            const std::string other = merge_row(was[row].text, their[row].text, our[row].text);
            if (text != other && clash(&our[row], &their[row]) == Choice::theirs) {
                text = other;
            }
            if (theirs.is_scalar()) {
                merged.text += text + (row + 1 < was.size() || theirs.text.ends_with('\n') ? "\n" : "");
            } else {
                merged.children.push_back(text_node(text));
            }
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
                const Below below{*this, key, key};
                if (std::optional<Node> value = merge(was.find(key), our.find(key), their.find(key))) {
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
            const std::string id{text_of(*was, "id")};
            const Below below{*this, our.fates[old], id.empty() ? Pointer::value_type{old} : id};
            merged.push_back(merge(was, our.successor_of(old), their.successor_of(old)));
        }
        return merged;
    }

    /// Our new entry, unless they added it too. Another one of the same id is a clash.
    std::optional<Node> merge_new_entry(std::size_t at, const Node& ours, const Node& theirs,
                                        std::span<Node* const> their_additions) {
        Node entry = ours.children[at];
        std::string id{text_of(entry, "id")};
        const auto twin = std::ranges::find_if(their_additions, [&](const Node* other) {
            return id.empty() ? same_value(entry, *other) : id == text_of(*other, "id");
        });
        if (twin == their_additions.end()) {
            return entry;
        }
        const Below below{*this, at, id};
        const Choice choice = same_value(entry, **twin) ? Choice::theirs : clash(&entry, *twin, true);
        if (choice != Choice::both) {
            **twin = choice == Choice::yours ? entry : **twin;
            return std::nullopt;
        }
        const auto has_id = [&](const Node& other) { return text_of(other, "id") == id; };
        for (id += "-b"; std::ranges::any_of(ours.children, has_id) || std::ranges::any_of(theirs.children, has_id);) {
            id += 'b';
        }
        set_member(entry, "id", text_node(id));
        return entry;
    }

    /// Each side's new entries go after the old entry that they followed.
    Node merge_lists(const Node& base, const Node& ours, const Node& theirs) {
        const Side our{base, ours};
        const Side their{base, theirs};
        if (our.touches_untraceable(base, their) || their.touches_untraceable(base, our)) {
            return *choose_between(&ours, &theirs);
        }
        // Where both reordered it, the choice is of the order alone.
        const bool in_our_order =
            was_reordered(our.origins) &&
            (!was_reordered(their.origins) || our.origins == their.origins || clash(&ours, &theirs) != Choice::theirs);
        std::vector<std::optional<Node>> olds = merge_old_entries(base, our, their);
        std::vector<std::list<Node>> following(olds.size() + 1);
        std::vector<Node*> their_additions;
        for (const Side* side : {&their, &our}) {
            for (std::size_t at = 0, slot = 0; at < side->entries.size(); ++at) {
                if (const std::optional<std::size_t> old = side->origins[at]) {
                    slot = olds[*old] ? *old + 1 : slot;
                } else if (side == &their) {
                    their_additions.push_back(&following[slot].emplace_back(their.entries[at]));
                } else if (std::optional<Node> entry = merge_new_entry(at, ours, theirs, their_additions)) {
                    following[slot].push_back(std::move(*entry));
                }
            }
        }
        Node merged{.kind = Node::Kind::list, .key = ours.key};
        const auto add_following = [&](std::size_t slot) {
            std::ranges::move(following[slot], std::back_inserter(merged.children));
        };
        add_following(0);
        // An entry that the leading side deleted may have been kept by choice, and then follows the rest.
        Origins order = in_our_order ? our.origins : their.origins;
        for (std::size_t old = 0; old < olds.size(); ++old) {
            order.emplace_back(old);
        }
        for (const std::optional<std::size_t> old : order) {
            if (old && olds[*old]) {
                merged.children.push_back(*std::exchange(olds[*old], std::nullopt));
                add_following(*old + 1);
            }
        }
        return merged;
    }

    std::span<const Choice> choices_;
    Pointer here_;
    Pointer trail_;
};

} // namespace

Merged merge_trees(const Node* base, const Node* yours, const Node* theirs, std::span<const Choice> choices) {
    const std::optional<Node> distinct = base != nullptr && yours != nullptr && theirs != nullptr
                                             ? std::optional{with_distinct_letters(*base, *yours, *theirs)}
                                             : std::nullopt;
    TreeMerge merge{choices};
    std::optional<Node> tree = merge.merge(base, distinct ? &*distinct : yours, theirs);
    return {std::move(tree), std::move(merge.clashes)};
}

} // namespace wildkeep::authoring
