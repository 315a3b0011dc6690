#include "content/renaming.hpp"

#include <algorithm>

namespace wildkeep::content {

void Renaming::read(Fields& fields, ContentId id) {
    const Value value = fields["renamed_from"];
    for (const Value& entry : value.is(Node::Kind::list) ? value.list() : std::vector{value}) {
        const std::optional<std::string> former = entry.id();
        if (former && former->contains("::") && in_buildings_) {
            entry.error(R"("renamed_from" must not hold "::"; rename the building, or the id in its blueprint)");
        } else if (former && id) {
            add(ContentId{*former}, id, entry.report(), entry.line());
        }
    }
}

void Renaming::add(ContentId former, ContentId present, const Report& report, int line) {
    claims_.push_back({former, present, report, line});
}

bool Renaming::is_in_loop(const Claim& claim, const ClaimsById& by_former) {
    // A longer loop is still an error, as each of its ids is in use.
    constexpr int longest_loop = 64;
    ContentId id = claim.present;
    for (int steps = 0; steps < longest_loop && id != claim.former && by_former.contains(id); ++steps) {
        id = by_former.at(id)->present;
    }
    return id == claim.former;
}

ContentId Renaming::present_id(ContentId former) const {
    const auto claim = std::ranges::find(claims_, former, &Claim::former);
    return claim != claims_.end() ? claim->present : ContentId{};
}

FormerIds Renaming::settle(std::initializer_list<const Names*> names) const {
    std::ranges::for_each(names, &Names::note_former_ids);
    ClaimsById by_former;
    for (const Claim& claim : claims_) {
        by_former.emplace(claim.former, &claim);
    }
    FormerIds settled;
    for (const Claim& claim : claims_) {
        const std::string former = in_quotes(claim.former.text());
        const Claim& first = *by_former.at(claim.former);
        const auto* user = std::ranges::find_if(names, [&](const Names* ids) { return ids->contains(claim.former); });
        if (is_in_loop(claim, by_former)) {
            claim.report.error(claim.line, R"("renamed_from" makes a loop: {} would be renamed back to itself)",
                               former);
        } else if (user != names.end()) {
            claim.report.error(claim.line, R"("renamed_from" names {}, which is still defined at {})", former,
                               (*user)->place_of(claim.former));
        } else if (first.present != claim.present) {
            claim.report.error(claim.line, R"("renamed_from" names {}, which {} also claims at {}:{})", former,
                               in_quotes(first.present.text()), first.report.file(), first.line);
        } else {
            settled.present.emplace(claim.former, claim.present);
        }
    }
    return settled;
}

} // namespace wildkeep::content
