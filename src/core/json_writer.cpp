#include "wildkeep/core/json_writer.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace wildkeep {

namespace {

template <typename Number>
void append_number(std::string& out, Number number) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

bool needs_no_escape(char byte) {
    return byte >= 0x20 && byte < 0x7f && byte != '"' && byte != '\\';
}

void append_escaped(std::string& out, std::string_view text) {
    while (true) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, needs_no_escape) - text.begin());
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) {
            return;
        }
        const auto [bytes, code] = take_character(text);
        if (code < 0 || bytes.size() > 1) {
            out += code < 0 ? "\uFFFD" : bytes;
        } else if (code == '\n') {
            out += "\\n";
        } else if (code == '"' || code == '\\') {
            out += {'\\', bytes.front()};
        } else {
            out += fmt::format("\\u{:04x}", code);
        }
    }
}

} // namespace

void JsonWriter::separate() {
    if (!out_->empty() && out_->back() != '{' && out_->back() != '[' && out_->back() != ':') {
        *out_ += ',';
    }
}

JsonWriter& JsonWriter::begin_object() {
    return raw("{");
}

JsonWriter& JsonWriter::end_object() {
    *out_ += '}';
    return *this;
}

JsonWriter& JsonWriter::begin_array() {
    return raw("[");
}

JsonWriter& JsonWriter::end_array() {
    *out_ += ']';
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    *out_ += ':';
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    raw("\"");
    append_escaped(*out_, text);
    *out_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(bool flag) {
    return raw(flag ? "true" : "false");
}

JsonWriter& JsonWriter::value(double number) {
    if (!std::isfinite(number)) {
        return raw("null");
    }
    separate();
    append_number(*out_, number);
    return *this;
}

JsonWriter& JsonWriter::value(std::int64_t number) {
    separate();
    append_number(*out_, number);
    return *this;
}

JsonWriter& JsonWriter::value(std::uint64_t number) {
    separate();
    append_number(*out_, number);
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (!json.empty()) {
        separate();
        *out_ += json;
    }
    return *this;
}

} // namespace wildkeep
