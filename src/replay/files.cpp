#include "replay/files.hpp"

#include "replay/chunks.hpp"
#include "replay/codec.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

namespace wildkeep::replay {

namespace {

constexpr std::size_t digest_size = 32;
constexpr std::int64_t highest_number = 1'000'000'000'000;

std::optional<StoredFile> parse_name(std::string_view name) {
    const std::size_t dot = name.find('.');
    const std::optional<std::int64_t> number = parse_integer(name.substr(0, dot));
    if (!number || *number < 0 || *number > highest_number) {
        return std::nullopt;
    }
    const StoredFile file{*number, name.ends_with(".content") ? std::string{name.substr(dot + 1, digest_size)} : ""};
    const bool is_hex = file.digest.find_first_not_of("0123456789abcdef") == std::string::npos;
    return is_hex && file.name() == name ? std::optional{file} : std::nullopt;
}

Result<content::SourceFiles> read_content_file(const std::filesystem::path& folder, const StoredFile& file) {
    const Result<std::optional<std::string>> bytes = ChunkReader{folder / file.name()}.next();
    if (!bytes || !*bytes || digest_of(**bytes) != file.digest) {
        return fail(bytes ? Code::bad_request : bytes.error().code, "the content in {} is of no use: {}", file.name(),
                    bytes ? "it is cut short or altered" : bytes.error().message);
    }
    content::SourceFiles files;
    TRY(unpack(file.name(), **bytes, [&](Unpacker& unpacker) { unpacker.get(files); }));
    return files;
}

Result<content::SourceFiles> find_content(const std::filesystem::path& folder, const std::string& digest) {
    const std::vector<StoredFile> files = TRY(list_files(folder));
    const auto file = std::ranges::find(files, digest, &StoredFile::digest);
    if (file == files.end() || digest.empty()) {
        return fail(Code::not_found, "its content is missing: the folder has no *.{}.content",
                    digest.substr(0, digest_size));
    }
    return read_content_file(folder, *file);
}

} // namespace

std::string StoredFile::name() const {
    return digest.empty() ? fmt::format("{:08}.segment", number) : fmt::format("{:08}.{}.content", number, digest);
}

Result<std::vector<StoredFile>> list_files(const std::filesystem::path& folder) {
    std::vector<StoredFile> files;
    std::error_code failure;
    for (const std::string& name : document::names_in(folder, &failure)) {
        if (std::optional<StoredFile> file = parse_name(name)) {
            std::error_code sizeless;
            const std::uintmax_t size = file_size(folder / name, sizeless);
            file->size = sizeless ? 0 : size;
            files.push_back(std::move(*file));
        }
    }
    if (failure) {
        return fail(Code::not_found, "cannot read the folder {}: {}", folder.string(), failure.message());
    }
    std::ranges::sort(files);
    return files;
}

Result<content::SourceFiles> read_content(const std::filesystem::path& folder, const std::string& digest) {
    Result<content::SourceFiles> files = find_content(folder, digest);
    // A running server may have renamed it just then.
    return files || files.error().code != Code::not_found ? std::move(files) : find_content(folder, digest);
}

} // namespace wildkeep::replay
