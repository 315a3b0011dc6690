#include "importers/tiled/settings.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <cmath>

namespace wildkeep::importers::tiled {

const Properties::value_type* Settings::take(Names names) {
    for (const std::string_view name : names) {
        if (const auto found = properties_->find(name); found != properties_->end()) {
            used_.insert(found->first);
            if (!trimmed(found->second.value).empty()) {
                return &*found;
            }
        }
    }
    return nullptr;
}

void Settings::refuse(const Properties::value_type& property, std::string_view expected) const {
    const auto& [name, found] = property;
    document::Report{found.file, *report_}.warning(found.line,
                                                   "left out: the property \"{}\", which must be {}, not {}", name,
                                                   expected, document::in_quotes(found.value));
}

std::string Settings::text(Names names) {
    const auto* property = take(names);
    return property != nullptr ? std::string{trimmed(plain_text(property->second.value))} : "";
}

std::optional<bool> Settings::flag(Names names) {
    const auto* property = take(names);
    if (property == nullptr) {
        return std::nullopt;
    }
    const std::string word = lower_case(trimmed(property->second.value));
    const bool is_set = word == "true" || word == "1" || word == "yes";
    if (!is_set && word != "false" && word != "0" && word != "no") {
        refuse(*property, "true or false");
        return std::nullopt;
    }
    return is_set;
}

std::optional<double> Settings::number(Names names, double min, double max) {
    const auto* property = take(names);
    const std::optional<double> value =
        property != nullptr ? parse_number(trimmed(property->second.value)) : std::nullopt;
    if (property != nullptr && (!value || *value < min || *value > max)) {
        refuse(*property, fmt::format("a number from {} to {}", min, max));
        return std::nullopt;
    }
    return value;
}

std::optional<std::int64_t> Settings::integer(Names names, std::int64_t min, std::int64_t max) {
    const std::optional<double> value = number(names, static_cast<double>(min), static_cast<double>(max));
    if (value && std::floor(*value) != *value) {
        refuse(*take(names), "a whole number");
        return std::nullopt;
    }
    return value ? std::optional{static_cast<std::int64_t>(*value)} : std::nullopt;
}

void Settings::report_unused(std::string_view owner) const {
    std::vector<std::string> names;
    const Property* first = nullptr;
    for (const auto& [name, property] : *properties_) {
        if (!used_.contains(name)) {
            names.push_back(document::in_quotes(name));
            first = first == nullptr || property.line < first->line ? &property : first;
        }
    }
    if (first != nullptr) {
        document::Report{first->file, *report_}.warning(first->line, "left out: the {} {} of {}",
                                                        names.size() == 1 ? "property" : "properties",
                                                        fmt::join(names, ", "), owner);
    }
}

} // namespace wildkeep::importers::tiled
