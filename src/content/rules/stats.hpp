// Tables by stat and by resource, as classes, effects, gear and abilities have them.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/catalog/stat_changes.hpp"

namespace wildkeep::content {

inline constexpr std::int32_t max_stat = 1'000'000;

/// Whole numbers, but for speed. `beside` are keys of the same table that are no stats.
StatValues read_stat_values(Loading& loading, const Value& table, std::initializer_list<std::string_view> beside = {});
/// Numbers that may have fractions, as thousandths.
StatValues read_stat_scales(Loading& loading, const Value& table, double min, double max);
/// The same for what each level adds, where speed is in metres a second.
StatValues read_growth(Loading& loading, const Value& table);
/// The keys `add` and `multiply`. One that is absent leaves that part of `changes` as it is.
void read_stat_changes(Loading& loading, Fields& fields, StatChanges& changes);
std::vector<ResourceAmount> read_resource_amounts(Loading& loading, const Value& table, std::int32_t min);

} // namespace wildkeep::content
