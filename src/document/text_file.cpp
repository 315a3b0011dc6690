#include "wildkeep/document/text_file.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace wildkeep::document {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

struct Decoded {
    std::string text; ///< As far as it could be decoded.
    std::string encoding;
    bool is_whole = true;
};

Decoded to_utf8(std::string_view bytes, const std::string& unmarked, UConverterToUCallback on_bad_bytes) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_size = 0;
    const auto size = static_cast<std::int32_t>(bytes.size());
    const char* marked = ucnv_detectUnicodeSignature(bytes.empty() ? "" : bytes.data(), size, &mark_size, &status);
    // ICU also takes "+/v8" for a mark of UTF-7, which is text like any other.
    const bool is_marked = marked != nullptr && std::string_view{marked} != "UTF-7";
    Decoded decoded{.encoding = is_marked ? marked : unmarked};
    bytes.remove_prefix(is_marked ? mark_size : 0);

    const icu::LocalUConverterPointer converter{ucnv_open(decoded.encoding.c_str(), &status)};
    ucnv_setToUCallBack(converter.getAlias(), on_bad_bytes, nullptr, nullptr, nullptr, &status);
    std::u16string units(2 * bytes.size() + 1, u'\0');
    const std::int32_t count =
        ucnv_toUChars(converter.getAlias(), units.data(), static_cast<std::int32_t>(units.size()), bytes.data(),
                      static_cast<std::int32_t>(bytes.size()), &status);
    icu::UnicodeString{false, units.data(), count}.toUTF8String(decoded.text);
    // A tool that does not know of marks keeps the first and adds another.
    if (decoded.text.starts_with(byte_order_mark)) {
        decoded.text.erase(0, byte_order_mark.size());
    }
    decoded.is_whole = U_SUCCESS(status) != 0;
    return decoded;
}

std::string with_line_feeds(std::string text) {
    auto kept = text.begin();
    char previous = 0;
    for (const char letter : text) {
        if (std::exchange(previous, letter) != '\r' || letter != '\n') {
            *kept++ = letter == '\r' ? '\n' : letter;
        }
    }
    text.erase(kept, text.end());
    return text;
}

} // namespace

Result<std::string> parse_encoding(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    if (name.empty() || icu::LocalUConverterPointer{ucnv_open(name.c_str(), &status)}.isNull() != 0) {
        return fail(Code::bad_request, "must be the name of an encoding, such as windows-1252 or UTF-16LE");
    }
    return name;
}

std::string readable_text(std::string_view bytes, const std::string& encoding) {
    return to_utf8(bytes, encoding, UCNV_TO_U_CALLBACK_SUBSTITUTE).text;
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

std::optional<std::string> decode_text(std::string_view bytes, const Report& report, const std::string& encoding) {
    Decoded decoded = to_utf8(bytes, encoding, UCNV_TO_U_CALLBACK_STOP);
    std::string text = with_line_feeds(std::move(decoded.text));
    const auto control =
        std::ranges::find_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
    if (control == text.end() && decoded.is_whole) {
        return text;
    }
    const int line = 1 + static_cast<int>(std::count(text.begin(), control, '\n'));
    if (control == text.end()) {
        report.error(
            line, "the line is not {}; the file may be in another encoding, such as Windows-1252, so save it as UTF-8",
            decoded.encoding);
    } else {
        report.error(line, "the control character 0x{:02X} has no place in a text file{}", int{*control},
                     *control == '\0' ? "; if the file is UTF-16 with no byte order mark, save it as UTF-8" : "");
    }
    return std::nullopt;
}

std::optional<std::string> read_text_file(const std::filesystem::path& file, const Report& report, std::size_t max_size,
                                          const std::string& encoding) {
    const std::optional<std::string> bytes = read_file(file, report, max_size);
    return bytes ? decode_text(*bytes, report, encoding) : std::nullopt;
}

std::vector<std::string> names_in(const std::filesystem::path& folder, std::error_code* error) {
    std::error_code ignored;
    std::error_code& failure = error != nullptr ? *error : ignored;
    std::vector<std::string> names;
    for (std::filesystem::directory_iterator entry{folder, failure}; !failure && entry != end(entry);
         entry.increment(failure)) {
        names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace wildkeep::document
