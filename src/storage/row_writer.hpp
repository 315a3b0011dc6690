// A record as the JSON of its row. It means the same as write_json's, but leaves out the fields that are blank, which
// halves what is written and parsed. So no saved flag, id, text, list or tick may have any other default.
#pragma once

#include "wildkeep/world/record_json.hpp"

#include <array>
#include <charconv>

namespace wildkeep::storage {

class RowWriter {
public:
    /// Good until the next call.
    template <typename Record>
    std::string_view row(const Record& record) {
        text_.clear();
        write(record);
        return text_;
    }

private:
    template <typename T>
    static bool is_blank(const T& value) {
        if constexpr (std::same_as<T, bool> || std::same_as<T, ContentId> || std::same_as<T, EntityId> ||
                      std::same_as<T, Tick> || std::same_as<T, std::optional<Tick>>) {
            return value == T{};
        } else if constexpr (requires { value.empty(); } && !std::same_as<T, Rect>) {
            return value.empty();
        } else {
            return false;
        }
    }

    template <typename T>
    void write(const T& value) {
        if constexpr (std::integral<T> && !std::same_as<T, bool>) {
            std::array<char, 24> digits{};
            text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        } else if constexpr (std::same_as<T, std::vector<Stack>>) {
            text_ += '[';
            for (const Stack& stack : value) {
                write(stack);
                text_ += ',';
            }
            close(']');
        } else if constexpr (requires { fields(value, [](const char*, const auto&) {}); }) {
            text_ += '{';
            fields(value, [this](std::string_view name, const auto& field) { this->write_field(name, field); });
            close('}');
        } else {
            JsonWriter json{text_};
            write_json(json, value);
        }
    }

    template <typename T>
    void write_field(std::string_view name, const T& field) {
        if constexpr (protocol::is_a<T, Sparse>) {
            write_field(name, *field);
        } else if (!is_blank(field)) {
            text_ += '"';
            text_ += name;
            text_ += "\":";
            write(field);
            text_ += ',';
        }
    }

    void close(char bracket) {
        if (text_.back() == ',') {
            text_.pop_back();
        }
        text_ += bracket;
    }

    std::string text_;
};

} // namespace wildkeep::storage
