// The `renamed_from` keys of one kind of definition.
#pragma once

#include "content/names.hpp"
#include "wildkeep/catalog/renames.hpp"

#include <initializer_list>

namespace wildkeep::content {

class Renaming {
public:
    /// Whether ids of the kind are joined to a building's by "::".
    explicit Renaming(bool in_buildings) : in_buildings_(in_buildings) {}

    /// Reads the key of the definition `id`: one former id, or a list of them.
    void read(Fields& fields, ContentId id);

    void add(ContentId former, ContentId present, const Report& report, int line);

    /// What a former id has become, before the claims are checked. Empty if none claims it.
    [[nodiscard]] ContentId present_id(ContentId former) const;

    /// Call once every id of the kind is declared in `names`. Reports a former id that is in use, or is claimed twice.
    [[nodiscard]] FormerIds settle(std::initializer_list<const Names*> names) const;

private:
    struct Claim {
        ContentId former;
        ContentId present;
        Report report;
        int line = 1;
    };

    using ClaimsById = std::map<ContentId, const Claim*>;

    static bool is_in_loop(const Claim& claim, const ClaimsById& by_former);

    bool in_buildings_;
    std::vector<Claim> claims_;
};

} // namespace wildkeep::content
