#include "replay/chunks.hpp"

#include "wildkeep/core/random.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

namespace wildkeep::replay {

namespace {

constexpr std::string_view first_line = "wildkeep recording 1\n";
constexpr std::size_t longest_label = 200;
constexpr int compression_level = 1;
constexpr int largest_window_log = 23;

/// So that a small file cannot ask for much memory. A chunk that compresses better is padded with empty blocks.
constexpr std::size_t best_ratio = 64;
constexpr std::size_t size_at_any_ratio = std::size_t{256} << 10U;
constexpr std::string_view empty_block{"\0\0\0", 3};

std::size_t most_held_by(std::string_view compressed) {
    return std::min(size_at_any_ratio + best_ratio * compressed.size(), largest_chunk);
}

/// A chunk begins with its length, a check of that and a check of its bytes, each with the low byte first.
constexpr std::size_t length_size = 4;
constexpr std::size_t length_check_size = 2;
constexpr std::size_t checksum_size = 4;
constexpr std::size_t prefix_size = length_size + length_check_size + checksum_size;

std::string low_bytes(std::uint64_t value, std::size_t count) {
    std::string bytes;
    for (; count > 0; --count, value >>= 8U) {
        bytes += static_cast<char>(value);
    }
    return bytes;
}

std::uint64_t length_in(std::string_view prefix) {
    std::uint64_t length = 0;
    for (std::size_t i = length_size; i > 0; --i) {
        length = (length << 8U) | static_cast<unsigned char>(prefix[i - 1]);
    }
    return length;
}

std::string checked_length(std::uint64_t length) {
    return low_bytes(length, length_size) + low_bytes(mix_bits(~length), length_check_size);
}

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string prefix_for(std::string_view compressed) {
    constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> no_key{};
    std::array<unsigned char, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), unsigned_bytes(compressed), compressed.size(), no_key.data());
    return checked_length(compressed.size()).append(hash.begin(), hash.begin() + checksum_size);
}

bool is_all_zeros(std::string_view bytes) {
    return bytes.find_first_not_of('\0') == std::string_view::npos;
}

} // namespace

ChunkMaker::ChunkMaker(std::string_view label)
    : heading_(fmt::format("{}{}\n", first_line, label.substr(0, longest_label))) {
    ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_compressionLevel, compression_level);
}

Result<std::string> ChunkMaker::add(std::string_view bytes) {
    if (bytes.size() > largest_chunk) {
        return fail(Code::unavailable, "a starting state or the content is larger than {} MiB", largest_chunk >> 20U);
    }
    std::string compressed;
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    for (std::size_t unflushed = 1; unflushed != 0;) {
        const std::size_t done = compressed.size();
        compressed.resize(done + ZSTD_compressBound(from.size - from.pos));
        ZSTD_outBuffer to{compressed.data(), compressed.size(), done};
        unflushed = ZSTD_compressStream2(stream_.get(), &to, &from, ZSTD_e_flush);
        if (ZSTD_isError(unflushed) != 0) {
            return fail(Code::unavailable, "cannot compress: {}", ZSTD_getErrorName(unflushed));
        }
        compressed.resize(to.pos);
    }
    while (most_held_by(compressed) < bytes.size()) {
        compressed += empty_block;
    }
    return std::exchange(heading_, {}) + prefix_for(compressed) + compressed;
}

Result<> ChunkReader::open() {
    // Without blocking, in case it is a pipe.
    const int descriptor = ::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(Code::not_found, "the file cannot be opened: {}", std::generic_category().message(errno));
    }
    struct stat status{};
    file_.reset(::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? ::fdopen(descriptor, "rb") : nullptr);
    if (!file_) {
        ::close(descriptor);
        return fail(Code::bad_request, "it is not a plain file");
    }
    size_ = static_cast<std::uint64_t>(status.st_size);
    ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, largest_window_log);

    if (const std::string line = read(first_line.size()); !first_line.starts_with(line)) {
        if (is_all_zeros(line) && cut_or_damaged(line, 0)) {
            return {};
        }
        return fail(Code::bad_request, "it is not a recording in a format that this version knows");
    }
    for (std::string letter = read(1); !letter.empty() && letter != "\n"; letter = read(1)) {
        label_ += letter;
        if (label_.size() > longest_label) {
            return fail(Code::bad_request, "the file is damaged in its second line");
        }
    }
    return {};
}

/// Fewer than `count` only at the end, or after an error that `ferror` then reports.
std::string ChunkReader::read(std::size_t count) {
    std::string bytes(std::min<std::uint64_t>(count, size_ - offset_), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
    offset_ += bytes.size();
    return bytes;
}

/// After a power cut a file can have its full length and only zeros from some disk block on.
Result<std::optional<std::string>> ChunkReader::cut_or_damaged(std::string_view last_read, std::uint64_t at) {
    constexpr std::size_t piece = 65'536;
    bool zeros = last_read.ends_with('\0') && offset_ < size_;
    for (std::string rest = read(piece); zeros && !rest.empty(); rest = read(piece)) {
        zeros = is_all_zeros(rest);
    }
    if (!zeros) {
        return fail(Code::bad_request, "the file is damaged in the chunk at byte {}", at);
    }
    return std::nullopt;
}

Result<std::optional<std::string>> ChunkReader::next() {
    TRY(file_ ? Result<>{} : open());
    const std::uint64_t at = offset_;
    const std::string prefix = read(prefix_size);
    const std::uint64_t length = prefix.size() == prefix_size ? length_in(prefix) : 0;
    if (prefix.size() == prefix_size &&
        (!prefix.starts_with(checked_length(length)) || length > ZSTD_compressBound(largest_chunk))) {
        return cut_or_damaged(prefix, at);
    }
    const std::string compressed = read(length);
    if (std::ferror(file_.get()) != 0) {
        return fail(Code::unavailable, "the file cannot be read at byte {}", offset_);
    }
    if (prefix.size() < prefix_size || compressed.size() < length) {
        return std::nullopt;
    }
    if (prefix != prefix_for(compressed)) {
        return cut_or_damaged(compressed, at);
    }
    Result<std::string> bytes = inflate(compressed);
    if (!bytes) {
        return fail(Code::bad_request, "the file is damaged in the chunk at byte {}: {}", at, bytes.error().message);
    }
    return std::move(*bytes);
}

Result<std::string> ChunkReader::inflate(std::string_view compressed) {
    constexpr std::size_t least_room = 256;
    std::string bytes;
    ZSTD_inBuffer from{compressed.data(), compressed.size(), 0};
    for (bool full = true; full || from.pos < from.size;) {
        const std::size_t done = bytes.size();
        if (done > most_held_by(compressed)) {
            return fail(Code::bad_request, "it holds more than a chunk of its size may");
        }
        bytes.resize(done + std::clamp(done, least_room, ZSTD_DStreamOutSize()));
        ZSTD_outBuffer to{bytes.data(), bytes.size(), done};
        if (const std::size_t code = ZSTD_decompressStream(stream_.get(), &to, &from); ZSTD_isError(code) != 0) {
            return fail(Code::bad_request, "{}", ZSTD_getErrorName(code));
        }
        full = to.pos == to.size;
        bytes.resize(to.pos);
    }
    return bytes;
}

std::string digest_of(std::string_view bytes) {
    [[maybe_unused]] static const int ready = sodium_init();
    std::array<unsigned char, crypto_generichash_BYTES_MIN> digest{};
    crypto_generichash(digest.data(), digest.size(), unsigned_bytes(bytes), bytes.size(), nullptr, 0);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

} // namespace wildkeep::replay
