// The layout of a recording's files: two lines of text, and then one Zstandard stream in checksummed chunks. So a file
// that was cut at any byte is good up to its last whole chunk, and damage is never taken for a cut.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <zstd.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

namespace wildkeep::replay {

/// Of a starting state, a version of the content or one tick's inputs, before compression.
inline constexpr std::size_t largest_chunk = std::size_t{256} << 20U;

class ChunkMaker {
public:
    /// `label` is the file's second line.
    explicit ChunkMaker(std::string_view label);

    /// What to append to the file.
    Result<std::string> add(std::string_view bytes);

private:
    std::string heading_; ///< Until it has gone out with the first chunk.
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> stream_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

class ChunkReader {
public:
    explicit ChunkReader(std::filesystem::path file) : path_(std::move(file)) {}

    /// Empty at the end of the file, or where it was cut.
    Result<std::optional<std::string>> next();

    [[nodiscard]] const std::string& label() const { return label_; }

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    Result<> open();
    std::string read(std::size_t count);
    Result<std::string> inflate(std::string_view compressed);
    Result<std::optional<std::string>> cut_or_damaged(std::string_view last_read, std::uint64_t at);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
    std::uint64_t offset_ = 0;
    std::uint64_t size_ = 0; ///< When it was opened: a server may still be adding to it.
    std::string label_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

/// 32 hexadecimal digits that stand for `bytes`.
std::string digest_of(std::string_view bytes);

} // namespace wildkeep::replay
