// Writes whatever has been declared, as JSON or in the types of docs/binary-protocol.md.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/declaration.hpp"

#include <cmath>

namespace wildkeep::protocol {

template <typename T>
void write_fields(JsonWriter& json, const T& record);

inline void write_number(JsonWriter& json, std::int32_t number, Unit unit) {
    if (unit == Unit::metres) {
        json.value(std::round(to_metres(number) * 1000) / 1000);
    } else if (unit == Unit::speed) {
        json.value(static_cast<double>(number) * ticks_per_second / metre);
    } else {
        json.value(number);
    }
}

inline void write_run_lengths(JsonWriter& json, const std::vector<std::int32_t>& values, Unit unit) {
    for (auto first = values.begin(); first != values.end();) {
        const auto next = std::find_if(first, values.end(), [&](std::int32_t value) { return value != *first; });
        write_number(json, *first, unit);
        json.value(next - first);
        first = next;
    }
}

template <typename T>
void write_value(JsonWriter& json, const T& value, Unit unit = Unit::plain) {
    if constexpr (std::same_as<T, std::int32_t>) {
        write_number(json, value, unit);
    } else if constexpr (std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>) {
        json.value(value);
    } else if constexpr (std::same_as<T, Yaw>) {
        json.value(static_cast<double>(std::to_underlying(value)) / yaw_per_radian);
    } else if constexpr (NamedEnum<T>) {
        json.value(name_of(value));
    } else if constexpr (std::is_enum_v<T>) {
        json.value(std::to_underlying(value));
    } else if constexpr (std::same_as<T, ContentId>) {
        json.value(value.text());
    } else if constexpr (std::same_as<T, Tick>) {
        json.value(tick_number(value));
    } else if constexpr (std::same_as<T, Ticks>) {
        json.value(value.count());
    } else if constexpr (std::same_as<T, JsonText>) {
        json.raw(value.text);
    } else if constexpr (is_a<T, EncodedList>) {
        json.begin_array().raw(value.json).end_array();
    } else if constexpr (std::same_as<T, RunLengths>) {
        write_run_lengths(json.begin_array(), value.values, unit);
        json.end_array();
    } else if constexpr (std::same_as<T, Props>) {
        json.begin_object();
        for (const auto& prop : value) {
            std::visit([&](const auto& held) { json.field(prop.first, held); }, prop.second);
        }
        json.end_object();
    } else if constexpr (std::ranges::range<T>) {
        json.begin_array();
        for (const auto& element : value) {
            write_value(json, element);
        }
        json.end_array();
    } else {
        write_fields(json.begin_object(), value);
        json.end_object();
    }
}

template <typename T>
bool is_blank(const T& value) {
    if constexpr (requires { value.empty(); }) {
        return value.empty();
    } else if constexpr (std::is_scalar_v<T> || std::same_as<T, ContentId>) {
        return value == T{};
    } else {
        return false;
    }
}

template <typename T>
[[gnu::always_inline]] inline void write_field(JsonWriter& json, std::string_view name, const T& value,
                                               const Field& field) {
    if constexpr (is_a<T, std::optional>) {
        if (value) {
            write_field(json, name, *value, field);
        }
    } else if constexpr (is_a<T, EncodedFields>) {
        json.raw(value.json);
    } else if (name.empty()) {
        if constexpr (std::is_aggregate_v<T>) {
            write_fields(json, value);
        }
    } else if (!field.optional || !is_blank(value)) {
        write_value(json.key(name), value, field.unit);
    }
}

template <typename T>
void write_fields(JsonWriter& json, const T& record) {
    for_each_field(record, [&](std::string_view name, const auto& value, const Field& field) {
        write_field(json, name, value, field);
    });
}

template <typename T>
std::string json_of(const T& value) {
    std::string out;
    JsonWriter json{out};
    write_value(json, value);
    return out;
}

/// A message with its `type`, or an event with its `kind`.
template <typename T>
void write_tagged(std::string& out, std::string_view tag, const T& record) {
    JsonWriter json{out};
    write_fields(json.begin_object().field(tag, T::about.name), record);
    json.end_object();
}

template <typename Message>
std::string encode(const Message& message) {
    std::string out;
    write_tagged(out, "type", message);
    return out;
}

inline void put_byte(std::string& out, unsigned byte) {
    out += static_cast<char>(byte);
}

inline void put_uint(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        put_byte(out, static_cast<unsigned>(number) | 0x80U);
    }
    put_byte(out, static_cast<unsigned>(number));
}

inline void put_int(std::string& out, std::int64_t number) {
    put_uint(out, (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63));
}

inline void put_text(std::string& out, std::string_view text) {
    put_uint(out, text.size());
    out += text;
}

/// Adds an event to `out`, after any that are there.
template <typename Event>
void append_event(std::string& out, Encoding encoding, const Event& event) {
    if (encoding == Encoding::json) {
        write_tagged(out, "kind", event);
        return;
    }
    put_byte(out, Event::about.binary_code);
    if constexpr (Event::about.binary_code == 0) {
        std::string json;
        write_tagged(json, "kind", event);
        put_text(out, json);
    } else {
        Tick previous;
        for_each_field(event, [&]<typename T>(std::string_view /*name*/, const T& value, const Field& field) {
            if constexpr (std::same_as<T, ContentId>) {
                put_text(out, value.text());
            } else if constexpr (std::same_as<T, std::string>) {
                put_text(out, value);
            } else if constexpr (std::same_as<T, Tick>) {
                put_uint(out, (value - (field.unit == Unit::later_tick ? previous : Tick{})).count());
                previous = value;
            } else if constexpr (std::same_as<T, std::int32_t> || std::same_as<T, Yaw>) {
                put_int(out, static_cast<std::int32_t>(value));
            } else {
                put_uint(out, static_cast<std::uint64_t>(value));
            }
        });
    }
}

} // namespace wildkeep::protocol
