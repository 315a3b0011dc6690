// Reads whatever has been declared from a JSON object.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/protocol/json_depth.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace wildkeep::protocol {

template <typename Integer>
std::pair<std::int64_t, std::int64_t> bounds_of(const Field& field) {
    if constexpr (std::is_enum_v<Integer>) {
        return {std::same_as<Integer, RequestId> ? -largest_id : 0, largest_id};
    } else {
        return {field.min.value_or(std::numeric_limits<Integer>::min()),
                field.max.value_or(std::numeric_limits<Integer>::max())};
    }
}

/// Remembers the first thing that is wrong. A null counts as left out, and a field that nobody asks for is ignored.
class FieldReader {
public:
    explicit FieldReader(const nlohmann::json& object) : object_(&object) {}

    [[nodiscard]] const std::string& problem() const { return problem_; }

    template <typename Record>
    Record read() {
        Record record;
        for_each_field(record, *this);
        return record;
    }

    template <typename T>
    void operator()(std::string_view name, T& value, const Field& field = {}) {
        name_ = name;
        const auto found = object_->find(name);
        if (found == object_->end() || found->is_null()) {
            check(field.optional || is_a<T, std::optional>, "is missing");
        } else if constexpr (is_a<T, std::optional>) {
            read_value(*found, value.emplace(), field);
        } else {
            read_value(*found, value, field);
        }
    }

private:
    template <typename T>
    void read_value(const nlohmann::json& json, T& value, const Field& field) {
        if constexpr (std::same_as<T, bool>) {
            value = check(json.is_boolean(), "must be true or false") && json.get<bool>();
        } else if constexpr (std::same_as<T, std::string>) {
            value = check(json.is_string(), "must be a string") ? json.get<std::string>() : "";
        } else if constexpr (NamedEnum<T>) {
            std::string name;
            read_value(json, name, field);
            const std::optional<T> choice = enum_named<T>(name);
            value = check(choice.has_value(), "must be one of {}", fmt::join(enum_names<T>, ", ")) ? *choice : T{};
        } else if constexpr (std::same_as<T, JsonText>) {
            if (check(!nests_deeper_than(json, deepest_json), "is nested more than {} deep", deepest_json)) {
                value.text = json.dump();
            }
        } else if constexpr (std::same_as<T, double>) {
            value = number(json, std::numeric_limits<double>::max());
        } else if constexpr (std::same_as<T, Tick>) {
            value = tick_at(integer(json, 0, largest_id));
        } else {
            const auto [low, high] = bounds_of<T>(field);
            value = static_cast<T>(field.unit == Unit::metres ? from_metres(number(json, max_coordinate))
                                                              : integer(json, low, high));
        }
    }

    double number(const nlohmann::json& json, double limit) {
        const bool fits = json.is_number() && std::abs(json.get<double>()) <= limit;
        return check(fits, "must be a number from -{0} to {0}", limit) ? json.get<double>() : 0;
    }

    /// 3.0 is an integer too, since some languages cannot write it any other way.
    std::int64_t integer(const nlohmann::json& json, std::int64_t low, std::int64_t high) {
        const double number = json.is_number() ? json.get<double>() : std::nan("");
        const bool fits =
            number == std::floor(number) && number >= static_cast<double>(low) && number <= static_cast<double>(high);
        return check(fits, "must be an integer from {} to {}", low, high) ? static_cast<std::int64_t>(number) : 0;
    }

    template <typename... Args>
    bool check(bool holds, fmt::format_string<Args...> otherwise, Args&&... args) {
        if (!holds && problem_.empty()) {
            problem_ = fmt::format("The field \"{}\" {}.", name_, fmt::format(otherwise, std::forward<Args>(args)...));
        }
        return holds;
    }

    const nlohmann::json* object_;
    std::string_view name_;
    std::string problem_;
};

} // namespace wildkeep::protocol
