// Reading custom properties, with a report of those that are wrong or that nothing asked for.
#pragma once

#include "wildkeep/importers/tiled.hpp"

#include <set>

namespace wildkeep::importers::tiled {

/// Each getter takes the first of its names that is set, and warns and gives nothing if its value is no good.
class Settings {
public:
    using Names = std::initializer_list<std::string_view>;

    Settings(const Properties& properties, document::Diagnostics& report)
        : properties_(&properties), report_(&report) {}

    /// Empty if it is not set.
    std::string text(Names names);

    std::optional<bool> flag(Names names);
    std::optional<double> number(Names names, double min, double max);
    std::optional<std::int64_t> integer(Names names, std::int64_t min, std::int64_t max);

    /// `owner` ends the sentence "the properties ... of".
    void report_unused(std::string_view owner) const;

private:
    const Properties::value_type* take(Names names);
    void refuse(const Properties::value_type& property, std::string_view expected) const;

    const Properties* properties_;
    document::Diagnostics* report_;
    std::set<std::string_view> used_;
};

} // namespace wildkeep::importers::tiled
