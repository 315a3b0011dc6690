// The ids of one kind of thing: where each is defined, and what to say of a reference to one that is not.
#pragma once

#include "content/references/reference_log.hpp"
#include "wildkeep/core/content_id.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <map>

namespace wildkeep::content {

class Names {
public:
    /// `noun` is what messages call one, such as "item".
    /// What is declared and resolved is noted in `log`, which must outlive this.
    Names(std::string_view noun, ReferenceLog& log, IdScope scope = IdScope::world)
        : noun_(noun), log_(&log), scope_(scope) {}

    /// For a table whose id is not its `id` key. Empty, after an error, for an id that is malformed or taken.
    ContentId declare(std::string_view id, const Value& table);

    /// The same for a file that goes by its name, and can have no other id.
    ContentId declare_file(const Value& root);

    /// By the table's `id` key. Also empty if there is none, which is left for the table's Fields to report.
    ContentId declare(const Value& table);

    /// Adds an id that no file need define, unless one has.
    void declare_built_in(ContentId id) { declare_at(id, {}); }

    /// The same for one that is defined at `place`, but not by a key.
    void declare_at(ContentId id, std::string place);

    /// Empty if the id is unknown. That is an error, unless one that was already reported may be the cause. In a file
    /// that a rename cannot rewrite, such as a Tiled map, a former id gives the present one and a warning.
    ContentId resolve(std::string_view id, const Value& where);
    ContentId resolve(const Value& reference);

    /// For a member whose key is the id.
    ContentId resolve_key(const Value& member);

    /// The known ids in a list.
    std::vector<ContentId> resolve_all(const Value& list);

    /// Takes note of text that could not be understood, and so may define any id that is a word in it.
    void doubt(std::string text) { doubts_.push_back(std::move(text)); }
    void doubt_everything() { all_in_doubt_ = true; }
    [[nodiscard]] bool in_doubt(std::string_view id) const;

    [[nodiscard]] bool contains(ContentId id) const { return indices_.contains(id); }

    /// The number of ids that were declared before this one.
    [[nodiscard]] std::size_t index_of(ContentId id) const { return indices_.at(id); }

    /// "file:line".
    [[nodiscard]] const std::string& place_of(ContentId id) const { return places_[index_of(id)]; }

    [[nodiscard]] std::string suggestion(std::string_view id) const;

    /// Notes that definitions of this kind have the key `renamed_from`.
    void note_former_ids() const { log_->kinds_with_former_ids.insert(noun_); }

private:
    ContentId add(std::string_view id, const Value& where);
    ContentId look_up(std::string_view id, const Value& where);

    std::string_view noun_;
    ReferenceLog* log_;
    IdScope scope_;
    std::map<std::string, ContentId, std::less<>> by_former_id_;
    std::vector<std::string_view> ids_;
    std::vector<std::string> places_;
    boost::unordered_flat_map<ContentId, std::size_t> indices_;
    std::vector<std::string> doubts_;
    bool all_in_doubt_ = false;
    std::map<std::string, std::string, std::less<>> complaints_; ///< By unknown id; empty for one in doubt.
};

/// "file:line", for a message that points to a second place.
std::string place_of(const Value& value);

/// One definition's table, not yet decoded.
struct Definition {
    ContentId id;
    Value table;
    Severity unknown_keys = Severity::error;
    bool named_by_file = false;
};

/// Moves those with no id to the end, so that the position of each of the rest is its Names::index_of. They are still
/// decoded, for the sake of their other mistakes.
void put_nameless_last(std::vector<Definition>& definitions);

} // namespace wildkeep::content
