// A set of definitions of one kind, found by id in constant time and listed in the order they were added.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wildkeep {

template <typename Definition>
class Definitions {
public:
    /// False, with nothing added, if the id is taken.
    bool add(Definition definition) {
        if (!index_.emplace(definition.id, all_.size()).second) {
            return false;
        }
        all_.push_back(std::move(definition));
        return true;
    }

    [[nodiscard]] const Definition* find(ContentId id) const {
        const auto found = index_.find(id);
        return found != index_.end() ? &all_[found->second] : nullptr;
    }

    [[nodiscard]] const Definition* find(std::string_view id) const { return find(ContentId::find(id)); }

    /// A "did you mean" for an id that was not found.
    [[nodiscard]] std::string suggestion(std::string_view id) const {
        const auto ids =
            to_vector<std::string_view>(all_, [](const Definition& definition) { return definition.id.text(); });
        return did_you_mean(id, ids);
    }

    [[nodiscard]] std::size_t size() const { return all_.size(); }
    [[nodiscard]] auto begin() const { return all_.begin(); }
    [[nodiscard]] auto end() const { return all_.end(); }

private:
    std::vector<Definition> all_;
    boost::unordered_flat_map<ContentId, std::size_t> index_;
};

} // namespace wildkeep
