#include "wildkeep/content/text_file.hpp"

#include "content/document/encoding.hpp"
#include "content/rewrite/matching.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace wildkeep::content {

namespace {

using namespace std::string_view_literals;

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view dos_end_of_file = "\x1a";

enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big, utf32 };

Encoding encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) {
        return Encoding::utf32;
    }
    if (bytes.starts_with("\xff\xfe")) {
        return Encoding::utf16_little;
    }
    if (bytes.starts_with("\xfe\xff")) {
        return Encoding::utf16_big;
    }
    // With no mark, UTF-16 shows by its first character, which in all our formats is ASCII.
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return bytes[0] == '\0' ? Encoding::utf16_big : Encoding::utf16_little;
    }
    return Encoding::utf8;
}

void append_utf8(std::string& text, std::uint32_t point) {
    if (point < 0x80) {
        text += static_cast<char>(point);
        return;
    }
    constexpr std::array<std::uint32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
    std::uint32_t rest = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[rest] | (point >> (6 * rest)));
    while (rest-- > 0) {
        text += static_cast<char>(0x80U | ((point >> (6 * rest)) & 0x3fU));
    }
}

std::optional<std::string> from_utf16(std::string_view bytes, Encoding encoding, const Report& report) {
    const std::size_t high_byte = encoding == Encoding::utf16_big ? 0 : 1;
    const auto unit_at = [&](std::size_t at) -> std::uint32_t {
        if (at + 1 >= bytes.size()) {
            return 0;
        }
        return static_cast<unsigned char>(bytes[at + high_byte]) * 256U +
               static_cast<unsigned char>(bytes[at + 1 - high_byte]);
    };
    const auto is_low = [](std::uint32_t unit) { return (unit & 0xfc00U) == 0xdc00; };

    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t point = unit_at(at);
        const bool high = (point & 0xfc00U) == 0xd800;
        if (at + 1 == bytes.size() || is_low(point) || (high && !is_low(unit_at(at + 2)))) {
            report.error(static_cast<int>(std::ranges::count(text, '\n')) + 1,
                         "the file is UTF-16 but holds half a character; save it again as UTF-8");
            return std::nullopt;
        }
        if (high) {
            at += 2;
            point = 0x10000 + ((point & 0x3ffU) << 10U) + (unit_at(at) & 0x3ffU);
        }
        append_utf8(text, point);
    }
    return text;
}

std::optional<std::string> with_line_feeds(std::string_view rest, const Report& report) {
    while (rest.starts_with(byte_order_mark)) {
        rest.remove_prefix(byte_order_mark.size());
    }
    if (rest.ends_with(dos_end_of_file)) {
        rest.remove_suffix(1);
    }
    std::string text;
    text.reserve(rest.size());
    for (int line = 1; !rest.empty();) {
        const auto byte = static_cast<unsigned char>(rest.front());
        std::size_t size = 1;
        if (byte == '\r' || byte == '\n') {
            size = rest.starts_with("\r\n") ? 2 : 1;
            text += '\n';
            ++line;
        } else if (byte >= 0x80) {
            size = utf8_character_size(rest);
            if (size == 0) {
                report.error(line,
                             "byte 0x{:02X} is not UTF-8; the file may be in Windows-1252 or Latin-1, so save it as "
                             "UTF-8",
                             byte);
                return std::nullopt;
            }
            text += rest.substr(0, size);
        } else if (byte >= ' ' || byte == '\t') {
            text += rest.front();
        } else {
            report.error(line, "the control character 0x{:02X} has no place in a text file", byte);
            return std::nullopt;
        }
        rest.remove_prefix(size);
    }
    return text;
}

std::string to_utf16(std::string_view text, Encoding encoding) {
    std::string bytes;
    const auto put = [&](std::uint32_t unit) {
        bytes += static_cast<char>(encoding == Encoding::utf16_big ? unit >> 8U : unit);
        bytes += static_cast<char>(encoding == Encoding::utf16_big ? unit : unit >> 8U);
    };
    while (!text.empty()) {
        const std::size_t size = std::max<std::size_t>(utf8_character_size(text), 1);
        std::uint32_t point = static_cast<unsigned char>(text.front()) & (size == 1 ? 0xffU : 0x7fU >> size);
        for (const char next : text.substr(1, size - 1)) {
            point = (point << 6U) | (static_cast<unsigned char>(next) & 0x3fU);
        }
        if (point >= 0x10000) {
            put(0xd800 + ((point - 0x10000) >> 10U));
        }
        put(point >= 0x10000 ? 0xdc00 + (point & 0x3ffU) : point);
        text.remove_prefix(size);
    }
    return bytes;
}

/// Cuts the ends off the lines, and gives them.
std::vector<std::string_view> take_line_ends(std::vector<std::string_view>& lines) {
    std::vector<std::string_view> ends;
    ends.reserve(lines.size());
    for (std::string_view& line : lines) {
        ends.push_back(line.substr(line.find_last_not_of("\r\n") + 1));
        line.remove_suffix(ends.back().size());
    }
    return ends;
}

std::string with_line_ends_of(std::string_view original, std::string_view text) {
    if (!original.contains('\r')) {
        return std::string{text};
    }
    std::vector<std::string_view> old_lines = split_lines(original);
    std::vector<std::string_view> lines = split_lines(text);
    const std::vector<std::string_view> old_ends = take_line_ends(old_lines);
    const std::vector<std::string_view> ends = take_line_ends(lines);
    const std::string_view usual = std::ranges::max(
        {"\r\n"sv, "\n"sv, "\r"sv}, {}, [&](std::string_view end) { return std::ranges::count(old_ends, end); });
    const Origins origins = match_lines(old_lines, lines);
    std::string out;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        out += lines[at];
        out += ends[at].empty() ? "" : origins[at] && !old_ends[*origins[at]].empty() ? old_ends[*origins[at]] : usual;
    }
    return out;
}

} // namespace

std::string encode_like(std::string_view original, std::string_view text) {
    const Encoding encoding = encoding_of(original);
    Diagnostics unused;
    const std::string as_utf8 =
        encoding == Encoding::utf8 ? std::string{original} : *from_utf16(original, encoding, Report{"", unused});
    std::string_view body = as_utf8;
    std::string out;
    for (; body.starts_with(byte_order_mark); body.remove_prefix(byte_order_mark.size())) {
        out += byte_order_mark;
    }
    const std::string_view ending = body.ends_with(dos_end_of_file) ? dos_end_of_file : "";
    out += with_line_ends_of(body.substr(0, body.size() - ending.size()), text);
    out += ending;
    return encoding == Encoding::utf8 ? out : to_utf16(out, encoding);
}

std::optional<std::string> read_file(const std::filesystem::path& file, const Report& report, std::size_t max_size) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(file, failure);
    if (!failure && !std::filesystem::is_regular_file(status)) {
        report.error(1, "this is {}, not a regular file",
                     std::filesystem::is_directory(status) ? "a folder" : "a pipe, socket or device");
        return std::nullopt;
    }
    std::ifstream stream;
    if (!failure) {
        stream.open(file, std::ios::binary);
    }
    std::string bytes;
    std::string block(std::size_t{16} * 1024, '\0');
    while (!failure && stream && bytes.size() <= max_size) {
        stream.read(block.data(), static_cast<std::streamsize>(block.size()));
        bytes.append(block, 0, static_cast<std::size_t>(stream.gcount()));
    }
    if (bytes.size() > max_size) {
        report.error(1, "the file is larger than the limit of {} MiB", max_size / mebibyte);
        return std::nullopt;
    }
    if (!stream.eof()) {
        report.error(1, "cannot read the file: {}",
                     failure ? failure.message() : std::generic_category().message(errno));
        return std::nullopt;
    }
    return bytes;
}

std::optional<std::string> decode_text(std::string_view bytes, const Report& report) {
    const Encoding encoding = encoding_of(bytes);
    if (encoding == Encoding::utf8) {
        return with_line_feeds(bytes, report);
    }
    if (encoding == Encoding::utf32) {
        report.error(1, "the file is UTF-32; save it as UTF-8");
        return std::nullopt;
    }
    const std::optional<std::string> text = from_utf16(bytes, encoding, report);
    return text ? with_line_feeds(*text, report) : std::nullopt;
}

std::optional<std::string> read_text_file(const std::filesystem::path& file, const Report& report,
                                          std::size_t max_size) {
    const std::optional<std::string> bytes = read_file(file, report, max_size);
    return bytes ? decode_text(*bytes, report) : std::nullopt;
}

} // namespace wildkeep::content
