#include "wildkeep/content/folder.hpp"

#include "content/folder/journal.hpp"
#include "content/folder/sources.hpp"
#include "wildkeep/content/references.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

namespace wildkeep::content {

namespace {

/// As the end of a sentence; empty if there is none.
std::string_view path_problem(std::string_view path) {
    constexpr std::size_t longest_path = 240;
    if (path.empty() || path.size() > longest_path) {
        return "it must have from 1 to 240 bytes";
    }
    if (path.starts_with('/')) {
        return "it must be relative to the content folder";
    }
    if (path.contains('\\') || plain_text(path) != path) {
        return "it may hold no backslash or control character";
    }
    if (path.starts_with('.') || path.contains("/.")) {
        return "no part of it may start with a dot";
    }
    return path.contains("//") || path.ends_with('/') ? "no part of it may be empty" : "";
}

class MemoryFolder final : public WorldFolder {
public:
    explicit MemoryFolder(SourceFiles& files) : files_(&files) {}

    Result<SourceFiles> read_all() override { return *files_; }

    SourceFiles read_scenarios() override {
        SourceFiles scenarios;
        for (const auto& file : *files_) {
            if (use_of_path(file.first) == FileUse::scenario) {
                scenarios.insert(file);
            }
        }
        return scenarios;
    }

    Result<std::optional<std::string>> read(const std::string& path) override {
        const auto found = files_->find(path);
        return found != files_->end() ? std::optional{found->second} : std::nullopt;
    }

    Result<> write(Revision revision) override {
        for (const Replacement& file : revision.files) {
            if (*read(file.path) != file.before) {
                return changed_meanwhile(file.path);
            }
        }
        for (const Replacement& file : revision.files) {
            put(file.path, file.after);
        }
        earlier_ = std::exchange(last_, std::move(revision));
        return {};
    }

    Result<> take_back() override {
        for (const Replacement& file : last_->files) {
            put(file.path, file.before);
        }
        last_ = std::exchange(earlier_, std::nullopt);
        return {};
    }

    Result<std::optional<Revision>> last() override { return last_; }
    Result<> check_writable() override { return {}; }

private:
    void put(const std::string& path, const std::optional<std::string>& bytes) {
        if (bytes) {
            files_->insert_or_assign(path, *bytes);
        } else {
            files_->erase(path);
        }
    }

    SourceFiles* files_;
    std::optional<Revision> last_;
    std::optional<Revision> earlier_;
};

} // namespace

Result<FileUse> use_of_path(std::string_view path) {
    if (const std::string_view problem = path_problem(path); !problem.empty()) {
        return fail(Code::bad_request, "{} cannot be a content file's path: {}.", in_quotes(plain_text(path)), problem);
    }
    if (path.starts_with(exports_folder) && format_of(path)) {
        return FileUse::exported;
    }
    if (path.starts_with(scenarios_folder) && format_of(path)) {
        return FileUse::scenario;
    }
    Diagnostics reasons;
    const std::optional<FileKind> kind = kind_of(path, reasons);
    if (!kind) {
        return fail(Code::bad_request, "{} is not a file that the server loads{}.", in_quotes(path),
                    reasons.empty() ? "" : fmt::format(" ({})", reasons.front().message));
    }
    if (kind == FileKind::tiled_map) {
        return FileUse::tiled_map;
    }
    return kind == FileKind::script ? FileUse::script : kind == FileKind::sprite ? FileUse::sprite : FileUse::data;
}

std::string version_of(std::string_view bytes) {
    return fmt::format("{:016x}-{:x}", stable_hash(bytes), bytes.size());
}

std::string Revision::id() const {
    return version_of(encode_revision(*this));
}

std::unexpected<Failure> changed_meanwhile(std::string_view path) {
    return fail(Code::locked, "Someone else has just changed {}. Try again.", path);
}

std::shared_ptr<WorldFolder> folder_in_memory(SourceFiles& files) {
    return std::make_shared<MemoryFolder>(files);
}

} // namespace wildkeep::content
