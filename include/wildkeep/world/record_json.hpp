// Any record as JSON, by its list of fields. This text is what is stored and what is hashed.
#pragma once

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/world/records.hpp"

#include <ranges>
#include <utility>

namespace wildkeep {

template <typename T>
void write_json(JsonWriter& json, const T& value) {
    const auto write_field = [&]<typename Field>(std::string_view name, const Field& field) {
        if constexpr (protocol::is_a<Field, Sparse>) {
            if (field->empty()) {
                return; // So a world that uses none of it keeps the hash that it always had.
            }
        }
        write_json(json.key(name), field);
    };
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        json.value(value);
    } else if constexpr (std::is_enum_v<T>) {
        json.value(std::to_underlying(value));
    } else if constexpr (std::same_as<T, ContentId>) {
        json.value(value.text());
    } else if constexpr (std::same_as<T, Tick>) {
        json.value(tick_number(value));
    } else if constexpr (std::same_as<T, std::optional<Tick>>) {
        value ? json.value(tick_number(*value)) : json.raw("null");
    } else if constexpr (protocol::is_a<T, Sparse>) {
        write_json(json, *value);
    } else if constexpr (std::same_as<T, PropValue>) {
        if (const double* number = std::get_if<double>(&value)) {
            // With a point or an exponent, so that 2.0 does not come back an integer.
            const std::string digits = fmt::format("{}", *number);
            json.raw(digits.find_first_of(".e") != std::string::npos ? digits : digits + ".0");
        } else {
            std::visit([&](const auto& held) { json.value(held); }, value);
        }
    } else if constexpr (std::same_as<T, Props>) {
        json.begin_object();
        for (const auto& [name, prop] : value) {
            write_field(name, prop);
        }
        json.end_object();
    } else if constexpr (std::ranges::range<T>) {
        json.begin_array();
        for (const auto& element : value) {
            write_json(json, element);
        }
        json.end_array();
    } else {
        json.begin_object();
        fields(value, write_field);
        json.end_object();
    }
}

template <typename Record>
std::string to_json(const Record& record) {
    std::string text;
    JsonWriter json{text};
    write_json(json, record);
    return text;
}

} // namespace wildkeep
