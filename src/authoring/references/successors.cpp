#include "authoring/references/successors.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::authoring {

namespace {

/// Matches the symbols of one kind and one owner.
class Succession {
public:
    using ById = std::map<std::string_view, std::size_t>;

    /// `known` is the earlier state with the renames that have been found so far.
    Succession(const ChangedFiles& known, const Snapshot& after, Origins& successors)
        : known_(&known), before_(known.snapshot), after_(&after), successors_(&successors) {}

    ById olds;
    ById news;

    void match() {
        ById old_left = olds;
        std::erase_if(old_left, [&](const auto& old) {
            const auto same = news.find(old.first);
            return same != news.end() && is_unchanged(old.second, same->second) && take(old.second, same->second);
        });
        std::vector<std::tuple<double, std::size_t, std::size_t>> renames;
        for (const auto& [id, now] : news) {
            if (!taken_.contains(now)) {
                add_candidates(old_left, now, renames);
            }
        }
        std::ranges::sort(renames, {}, [](const auto& rename) {
            const auto& [score, old, now] = rename;
            return std::tuple{-score, old, now};
        });
        for (const auto& [score, old, now] : renames) {
            take(old, now);
        }
        for (const auto& [id, old] : old_left) {
            if (const auto same = news.find(id); same != news.end()) {
                take(old, same->second);
            }
        }
    }

private:
    [[nodiscard]] const content::Symbol& old_symbol(std::size_t old) const { return before_->index().symbols[old]; }
    [[nodiscard]] const content::Symbol& new_symbol(std::size_t now) const { return after_->index().symbols[now]; }

    bool take(std::size_t old, std::size_t now) {
        const bool is_free = !(*successors_)[old] && taken_.insert(now).second;
        if (is_free) {
            (*successors_)[old] = now;
        }
        return is_free;
    }

    [[nodiscard]] bool is_unchanged(std::size_t old, std::size_t now) const {
        const std::string& path = new_symbol(now).table.path;
        if (old_symbol(old).table.path == path && *before_->bytes(path) == *after_->bytes(path)) {
            return true;
        }
        const Node* was = before_->table_of(old_symbol(old));
        const Node* is = after_->table_of(new_symbol(now));
        return was != nullptr && is != nullptr && same_value(*was, *is);
    }

    [[nodiscard]] const Node* old_tree(const std::string& path) const {
        const auto moved = known_->moves.find(path);
        return known_->tree_at(moved != known_->moves.end() ? moved->second : path);
    }

    [[nodiscard]] double likeness_of(std::size_t old, std::size_t now) const {
        const Node* was = node_at(old_tree(old_symbol(old).table.path), old_symbol(old).table.pointer);
        const Node* is = after_->table_of(new_symbol(now));
        return was != nullptr && is != nullptr ? likeness(*was, *is) : 0;
    }

    /// Whether the tables on the way to a place have the same ids in both states.
    [[nodiscard]] bool has_same_holders(const content::Location& place) const {
        for (std::size_t depth = 0; depth < place.pointer.size(); ++depth) {
            const Node* was = node_at(old_tree(place.path), std::span{place.pointer}.first(depth));
            const Node* is = node_at(after_->tree(place.path), std::span{place.pointer}.first(depth));
            if (was == nullptr || is == nullptr || text_of(*was, "id") != text_of(*is, "id")) {
                return false;
            }
        }
        return true;
    }

    /// Whether a place that named the one names the other now.
    [[nodiscard]] bool has_references_of(std::size_t old, std::size_t now) const {
        std::vector<const content::Location*> places;
        for (const content::Reference& reference : before_->index().references) {
            if (reference.symbol == old && reference.form == content::ReferenceForm::value) {
                places.push_back(&reference.where);
            }
        }
        return std::ranges::any_of(after_->index().references, [&](const content::Reference& reference) {
            return reference.symbol == now && std::ranges::any_of(places, [&](const content::Location* place) {
                       return place->path == reference.where.path && place->pointer == reference.where.pointer &&
                              has_same_holders(*place);
                   });
        });
    }

    /// Whether as many of the other ids that both states have come before each in its file.
    [[nodiscard]] bool is_in_place_of(std::size_t old, std::size_t now) const {
        const auto count_earlier = [](const ById& side, const ById& other, std::size_t at, const Snapshot& snapshot) {
            const std::vector<content::Symbol>& symbols = snapshot.index().symbols;
            return std::ranges::count_if(side, [&](const auto& entry) {
                return entry.second < at && symbols[entry.second].table.path == symbols[at].table.path &&
                       other.contains(entry.first);
            });
        };
        return count_earlier(olds, news, old, *before_) == count_earlier(news, olds, now, *after_);
    }

    /// Above 0 if `now` is `old` under another id. The surer, the higher. Being merely alike is not enough, since a
    /// rename that is missed ends in an error, while a false one changes what a reference means.
    [[nodiscard]] double rename_score(std::size_t old, std::size_t now) const {
        const content::Symbol& was = old_symbol(old);
        const content::Symbol& is = new_symbol(now);
        const bool is_claimed = std::ranges::count(is.former_ids, was.id) > 0 ||
                                std::ranges::count(was.former_ids, is.id) > 0 ||
                                std::ranges::find_first_of(was.former_ids, is.former_ids) != was.former_ids.end();
        const bool may_be_it = was.table.path == is.table.path || (was.named_by_file && is.named_by_file);
        if (is.takes_former_ids ? !is_claimed : !may_be_it) {
            return 0;
        }
        if (!is.takes_former_ids && was.table.pointer.empty() && was.table.path == after_->origin_of(is.table.path)) {
            return 2;
        }
        // Where either id is in both states, the rename must fit better than an edit does.
        const double alike = likeness_of(old, now);
        if ((news.contains(was.id) && alike <= likeness_of(old, news.at(was.id))) ||
            (olds.contains(is.id) && alike <= likeness_of(olds.at(is.id), now))) {
            return 0;
        }
        if (is.takes_former_ids) {
            return 1 + alike;
        }
        // A copy is the same as what it was made from too, but it is a new id in a new place.
        const bool may_be_copy = news.contains(was.id) && !olds.contains(is.id);
        if (alike == 1 && (!may_be_copy || (!is.named_by_file && is_in_place_of(old, now)))) {
            return 1;
        }
        return is_in_place_of(old, now) && has_references_of(old, now) ? (1 + alike) / 3 : 0;
    }

    /// Comparing every pair is for the few that an edit leaves over, so past a limit only `renamed_from` counts.
    void add_candidates(const ById& old_left, std::size_t now,
                        std::vector<std::tuple<double, std::size_t, std::size_t>>& renames) const {
        constexpr std::size_t most_compared = 100;
        const content::Symbol& is = new_symbol(now);
        for (const auto& [id, old] : old_left) {
            const bool is_worth_it = is.takes_former_ids || old_left.size() <= most_compared;
            if (const double score = id != is.id && is_worth_it ? rename_score(old, now) : 0; score > 0) {
                renames.emplace_back(score, old, now);
            }
        }
    }

    const ChangedFiles* known_;
    const Snapshot* before_;
    const Snapshot* after_;
    Origins* successors_;
    std::set<std::size_t> taken_;
};

Origins match_symbols(const ChangedFiles& known, const Snapshot& after) {
    const std::vector<content::Symbol>& olds = known.snapshot->index().symbols;
    const std::vector<content::Symbol>& news = after.index().symbols;
    Origins successors(olds.size());
    // Owners come first, since what they own is matched within them.
    for (const bool is_owned : {false, true}) {
        std::map<std::pair<std::string_view, std::optional<std::size_t>>, Succession> groups;
        const auto group = [&](const content::Symbol& symbol, std::optional<std::size_t> owner) -> Succession& {
            return groups.try_emplace({symbol.kind, owner}, known, after, successors).first->second;
        };
        for (std::size_t at = 0; at < olds.size(); ++at) {
            const std::optional<std::size_t> owner = olds[at].owner;
            if (is_owned ? owner && successors[*owner] : !owner) {
                group(olds[at], owner ? successors[*owner] : std::nullopt).olds.emplace(olds[at].id, at);
            }
        }
        for (std::size_t at = 0; at < news.size(); ++at) {
            if (news[at].owner.has_value() == is_owned) {
                group(news[at], news[at].owner).news.emplace(news[at].id, at);
            }
        }
        for (auto& [key, succession] : groups) {
            succession.match();
        }
    }
    return successors;
}

} // namespace

Origins find_successors(const Snapshot& before, const Snapshot& after) {
    // A renamed definition may differ only in naming another that was renamed, so each round builds on the last.
    constexpr int most_rounds = 8;
    ChangedFiles known{.snapshot = &before};
    Origins successors;
    for (int round = 0; round < most_rounds; ++round) {
        const Origins earlier = std::exchange(successors, match_symbols(known, after));
        const IdChanges changes = id_changes_of(before, after, successors);
        if (changes.empty() || successors == earlier) {
            break;
        }
        known = change_ids(before, changes).value_or(known);
    }
    return successors;
}

IdChanges id_changes_of(const Snapshot& before, const Snapshot& after, const Origins& successors) {
    IdChanges changes;
    for (std::size_t at = 0; at < successors.size(); ++at) {
        const std::optional<std::size_t> now = successors[at];
        if (now && after.index().symbols[*now].id != before.index().symbols[at].id) {
            changes[at].id = after.index().symbols[*now].id;
        }
    }
    return changes;
}

} // namespace wildkeep::authoring
