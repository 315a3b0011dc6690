// Decoding a layer's tiles.
#include "tiled/tree.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#define ZLIB_CONST
#include <algorithm>
#include <charconv>
#include <sodium/utils.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace wildkeep::tiled {

namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t gid_size = 4;

std::vector<std::uint32_t> csv_tiles(const document::Node& data, std::size_t count) {
    const auto is_separator = [](char letter) {
        return letter == ',' || letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
    };
    std::vector<std::uint32_t> gids;
    gids.reserve(std::min(count, data.text.size()) + 1);
    const char* const first = data.text.data();
    const char* const end = first + data.text.size();
    for (const char* at = std::find_if_not(first, end, is_separator); at != end && gids.size() <= count;) {
        const auto [next, error] = std::from_chars(at, end, gids.emplace_back());
        if (error != std::errc{} || (next != end && !is_separator(*next))) {
            throw Unreadable{data.line + static_cast<int>(std::count(first, at, '\n')), "{} is not a tile's number",
                             document::in_quotes({at, std::find_if(at, end, is_separator)})};
        }
        at = std::find_if_not(next, end, is_separator);
    }
    return gids;
}

Bytes from_base64(const document::Node& data) {
    Bytes bytes(data.text.size() + 1);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), data.text.data(), data.text.size(), " \t\r\n", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw Unreadable{data.line, "the tiles are not valid base64"};
    }
    bytes.resize(size);
    return bytes;
}

// These two fill `room` bytes at most, and give nothing for damaged data.

std::optional<Bytes> inflated(const Bytes& packed, std::size_t room) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    Bytes bytes(room);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(room);
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return std::nullopt;
    }
    const bool sound = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    return sound ? std::optional{std::move(bytes)} : std::nullopt;
}

std::optional<Bytes> from_zstd(const Bytes& packed, std::size_t room) {
    Bytes bytes(room);
    const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) {
        bytes.resize(size);
    } else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
        return std::nullopt;
    }
    return bytes;
}

std::vector<std::uint32_t> binary_tiles(const document::Node& data, const std::string& compression, std::size_t count) {
    // One more than is wanted shows that there are too many.
    const std::size_t room = (count + 1) * gid_size;
    std::optional<Bytes> bytes = from_base64(data);
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(*bytes, room);
    } else if (compression == "zstd") {
        bytes = from_zstd(*bytes, room);
    } else if (!compression.empty()) {
        throw Unreadable{data.line, "the compression {} is not zlib, gzip or zstd", document::in_quotes(compression)};
    }
    if (!bytes || bytes->size() % gid_size != 0) {
        throw Unreadable{data.line, "the tiles' {} data is damaged", compression.empty() ? "base64" : compression};
    }
    std::vector<std::uint32_t> gids(bytes->size() / gid_size);
    for (std::size_t index = 0; index < bytes->size(); ++index) {
        gids[index / gid_size] |= std::uint32_t{(*bytes)[index]} << (8 * (index % gid_size));
    }
    return gids;
}

} // namespace

std::vector<std::uint32_t> decode_tiles(const document::Node& layer, const document::Node& holder, std::size_t count) {
    const document::Node* data = holder.find("data");
    if (data == nullptr || data->kind != document::Node::Kind::string) {
        throw Unreadable{(data != nullptr ? *data : holder).line,
                         "\"data\" must hold the tiles, as whole numbers from 0 or as base64"};
    }
    const std::string encoding = text_in(layer, "encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
        throw Unreadable{data->line, "the encoding {} is not csv or base64", document::in_quotes(encoding)};
    }
    std::vector<std::uint32_t> gids =
        encoding == "base64" ? binary_tiles(*data, text_in(layer, "compression"), count) : csv_tiles(*data, count);
    if (gids.size() != count) {
        throw Unreadable{data->line, "the layer {} should have {} tiles here, but has {}",
                         document::in_quotes(text_in(layer, "name")), count,
                         gids.size() > count ? "more" : std::to_string(gids.size())};
    }
    return gids;
}

} // namespace wildkeep::tiled
