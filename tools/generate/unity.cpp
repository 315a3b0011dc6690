// The .meta files of the C# SDK. Unity skips a file without one in a package that it has fetched from git.
#include "generate/generate.hpp"

#include <filesystem>
#include <set>

namespace wildkeep::generate {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view unity_package = "tools/csharp";

/// Unity's own rule for what is no asset.
bool is_hidden_from_unity(const fs::path& path) {
    return std::ranges::any_of(
        path, [](const fs::path& part) { return part.native().starts_with('.') || part.native().ends_with('~'); });
}

/// 32 hexadecimal digits that depend only on the path: two rounds of FNV-1a.
std::string asset_guid(const fs::path& asset) {
    std::string guid;
    std::uint64_t hash = 0xcbf29ce484222325;
    for (int half = 0; half < 2; ++half) {
        for (const char letter : "wildkeep/" + asset.native()) {
            hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        }
        guid += fmt::format("{:016x}", hash);
    }
    return guid;
}

} // namespace

void add_unity_metadata(Files& files) {
    std::set<fs::path> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{unity_package}) {
        paths.insert(entry.path());
    }
    for (const auto& [path, text] : files) {
        if (path.starts_with(unity_package)) {
            paths.insert(path);
        }
    }
    std::erase_if(paths, is_hidden_from_unity);

    for (const fs::path& path : paths) {
        if (path.extension() != ".meta") {
            files[path.native() + ".meta"] = fmt::format("fileFormatVersion: 2\nguid: {}\n{}", asset_guid(path),
                                                         fs::is_directory(path) ? "folderAsset: yes\n" : "");
        } else if (!paths.contains(fs::path{path}.replace_extension())) {
            throw std::runtime_error{fmt::format("{} describes a file that is gone; delete it", path.native())};
        }
    }
}

} // namespace wildkeep::generate
