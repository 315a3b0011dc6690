#include "authoring/references/successors.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::authoring {

namespace {

/// Matches the symbols of one kind and one owner.
class Succession {
public:
    using ById = std::map<std::string_view, std::size_t>;

    Succession(const Snapshot& before, const Snapshot& after, Origins& successors)
        : before_(&before), after_(&after), successors_(&successors) {}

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
        std::ranges::stable_sort(renames, std::greater{}, [](const auto& rename) { return std::get<0>(rename); });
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

    [[nodiscard]] double likeness_of(std::size_t old, std::size_t now) const {
        const Node* was = before_->table_of(old_symbol(old));
        const Node* is = after_->table_of(new_symbol(now));
        // Things on a map are much alike, so only their place tells a new one from a renamed one.
        if (was == nullptr || is == nullptr || text_of(*was, "x") != text_of(*is, "x") ||
            text_of(*was, "y") != text_of(*is, "y")) {
            return 0;
        }
        return likeness(*was, *is);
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
                       return place->path == reference.where.path && place->pointer == reference.where.pointer;
                   });
        });
    }

    /// Whether as many of the symbols that both states have come before each in its file.
    [[nodiscard]] bool is_in_place_of(std::size_t old, std::size_t now) const {
        const auto count_earlier = [](const ById& side, const ById& other, std::size_t at, const Snapshot& snapshot) {
            const std::vector<content::Symbol>& symbols = snapshot.index().symbols;
            return std::ranges::count_if(side, [&](const auto& entry) {
                return entry.second < at && symbols[entry.second].table.path == symbols[at].table.path &&
                       other.contains(entry.first);
            });
        };
        return old_symbol(old).table.pointer == new_symbol(now).table.pointer ||
               count_earlier(olds, news, old, *before_) == count_earlier(news, olds, now, *after_);
    }

    /// Above 0 if `now` is `old` under another id. The surer, the higher.
    [[nodiscard]] double rename_score(std::size_t old, std::size_t now) const {
        const content::Symbol& was = old_symbol(old);
        const content::Symbol& is = new_symbol(now);
        // Where either id is on both sides, the rename must fit better than an edit does.
        const auto as_edits = [&] {
            return std::max(news.contains(was.id) ? likeness_of(old, news.at(was.id)) : -1,
                            olds.contains(is.id) ? likeness_of(olds.at(is.id), now) : -1);
        };
        if (is.takes_former_ids) {
            const bool is_claimed =
                std::ranges::count(is.former_ids, was.id) > 0 || std::ranges::count(was.former_ids, is.id) > 0;
            return is_claimed && likeness_of(old, now) > as_edits() ? 1 + likeness_of(old, now) : 0;
        }
        if (was.table.pointer.empty() && was.table.path == after_->origin_of(is.table.path)) {
            return 2;
        }
        if (was.table.path != is.table.path && !(was.named_by_file && is.named_by_file)) {
            return 0;
        }
        const double alike = likeness_of(old, now);
        const bool is_plain = !news.contains(was.id) && !olds.contains(is.id);
        if (is_plain && alike == 1) {
            return 1;
        }
        if (!is_in_place_of(old, now) || (!is_plain && was.named_by_file)) {
            return 0;
        }
        constexpr double half = 0.5;
        return alike > std::max(half, as_edits()) ? alike : is_plain && has_references_of(old, now) ? half : 0;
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

    const Snapshot* before_;
    const Snapshot* after_;
    Origins* successors_;
    std::set<std::size_t> taken_;
};

} // namespace

Origins find_successors(const Snapshot& before, const Snapshot& after) {
    const std::vector<content::Symbol>& olds = before.index().symbols;
    const std::vector<content::Symbol>& news = after.index().symbols;
    Origins successors(olds.size());
    // Owners come first, since what they own is matched within them.
    for (const bool is_owned : {false, true}) {
        std::map<std::pair<std::string_view, std::optional<std::size_t>>, Succession> groups;
        const auto group = [&](const content::Symbol& symbol, std::optional<std::size_t> owner) -> Succession& {
            return groups.try_emplace({symbol.kind, owner}, before, after, successors).first->second;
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

} // namespace wildkeep::authoring
