// A record from the JSON of its row. It throws nlohmann's exceptions for one that is damaged.
#pragma once

#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/world/records.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::storage {

using Json = nlohmann::json;

inline PropValue read_prop(const Json& json) {
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.is_number_float() ? PropValue{json.get<double>()} : PropValue{json.get<std::int64_t>()};
    }
    return json.get<std::string>();
}

/// The inverse of write_json.
template <typename T>
void read_json(const Json& json, T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        value = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(json.get<std::underlying_type_t<T>>());
    } else if constexpr (std::same_as<T, ContentId>) {
        value = ContentId{json.get_ref<const std::string&>()};
    } else if constexpr (std::same_as<T, Tick>) {
        value = tick_at(json.get<std::int64_t>());
    } else if constexpr (std::same_as<T, std::optional<Tick>>) {
        value = json.is_null() ? T{} : tick_at(json.get<std::int64_t>());
    } else if constexpr (protocol::is_a<T, Sparse>) {
        read_json(json, value.edit());
    } else if constexpr (std::same_as<T, Props>) {
        for (const auto& [name, prop] : json.get_ref<const Json::object_t&>()) {
            value.emplace(name, read_prop(prop));
        }
    } else if constexpr (std::ranges::range<T>) {
        for (const Json& element : json.get_ref<const Json::array_t&>()) {
            read_json(element, value.emplace_back());
        }
    } else {
        const auto& object = json.get_ref<const Json::object_t&>();
        fields(value, [&](const char* name, auto& field) {
            if (const auto found = object.find(name); found != object.end()) {
                read_json(found->second, field);
            }
        });
    }
}

} // namespace wildkeep::storage
