// Appends JSON to a string with no tree in between, for frames, saved records and reports. RapidJSON's writer allocates
// a stack for each text, which makes it slower for the many small ones of a tick.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep {

/// Puts in the commas by looking at what `out` ends with, so several writers may take turns on one string.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(&out) {}

    JsonWriter& begin_object();
    JsonWriter& end_object();
    JsonWriter& begin_array();
    JsonWriter& end_array();
    JsonWriter& key(std::string_view name);

    /// Bytes that are not UTF-8 are written as U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view{text}); }
    JsonWriter& value(bool flag);
    JsonWriter& value(double number);
    JsonWriter& value(std::int64_t number);
    JsonWriter& value(std::uint64_t number);

    template <std::integral Integer>
    JsonWriter& value(Integer number) {
        return value(static_cast<std::int64_t>(number));
    }

    /// One or more values that are JSON already.
    JsonWriter& raw(std::string_view json);

    template <typename T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    JsonWriter& list(std::string_view name, const auto& values) {
        key(name).begin_array();
        for (const auto& one : values) {
            value(one);
        }
        return end_array();
    }

private:
    void separate();

    std::string* out_;
};

} // namespace wildkeep
