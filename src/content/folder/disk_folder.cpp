// A write goes: the journal `pending`, with every file's old and new bytes; each file in turn; then one rename of
// `pending` to `last`, which is the moment that it counts. Whoever finds `pending` puts the old bytes back.
#include "content/documents.hpp"
#include "content/folder/files_below.hpp"
#include "content/folder/journal.hpp"
#include "wildkeep/content/references.hpp"
#include "wildkeep/document/text_file.hpp"

#include <chrono>

namespace wildkeep::content {

namespace {

std::string journal_path(const char* name) {
    return fmt::format("{}/{}", journal_folder, name);
}

Result<> undo_pending_write(const FilesBelow& files) {
    const std::optional<std::string> journal = TRY(files.read(journal_path(pending_journal), max_journal_size));
    if (!journal) {
        return {};
    }
    const Revision revision = decode_revision(*journal).value_or(Revision{});
    for (const Replacement& file : revision.files) {
        files.forget_unfinished(file.path);
        const Result<std::optional<std::string>> now = files.read(file.path, max_file_size);
        TRY(now && *now == file.after ? files.put(file.path, file.before) : Result<>{});
        if (!file.before) {
            files.prune_folders_of(file.path);
        }
    }
    return files.put(journal_path(pending_journal), std::nullopt);
}

Result<> check_still_old(const FilesBelow& files, const Replacement& file) {
    std::ignore = TRY(use_of_path(file.path));
    const std::optional<std::string> now = TRY(files.read(file.path, max_file_size));
    return now == file.before ? Result<>{} : changed_meanwhile(file.path);
}

/// A folder has limits that its files, one by one, do not. Past them no server could start, or roll back.
Result<> check_still_readable(const std::filesystem::path& root) {
    Diagnostics diagnostics;
    if (read_world_files(root, diagnostics)) {
        return {};
    }
    return fail(Code::bad_request, "Nothing was changed, because the folder could not be read afterwards:\n{}",
                describe_all(diagnostics));
}

Result<> write_journalled(const std::filesystem::path& root, const FilesBelow& files, const Revision& revision) {
    const std::string journal = encode_revision(revision);
    if (journal.size() > max_journal_size) {
        return fail(Code::bad_request, "One publish may change at most {} MiB, old and new together.",
                    max_journal_size / mebibyte);
    }
    const std::string ignore_list = journal_path(".gitignore");
    Result<> done =
        files.read(ignore_list, mebibyte).value_or(std::nullopt) ? Result<>{} : files.put(ignore_list, "*\n");
    if (done) {
        done = files.put(journal_path(pending_journal), journal);
    }
    for (auto file = revision.files.begin(); done && file != revision.files.end(); ++file) {
        // Again, as the syncs so far may have taken long enough for someone to save it.
        done = check_still_old(files, *file);
        if (done) {
            done = files.put(file->path, file->after);
        }
    }
    if (done) {
        done = check_still_readable(root);
    }
    if (done) {
        done = files.rename(journal_path(pending_journal), last_journal);
        // The rename may have happened, and only its sync failed.
        if (!done && files.read(journal_path(last_journal), max_journal_size) == journal) {
            [[maybe_unused]] const Result<> reopened = files.rename(journal_path(last_journal), pending_journal);
        }
    }
    for (const Replacement& file : revision.files) {
        if (done && !file.after) {
            files.prune_folders_of(file.path);
        }
    }
    if (!done) {
        // If this fails too, the journal stays, and readers see the old files through it.
        [[maybe_unused]] const Result<> undone = undo_pending_write(files);
    }
    return done;
}

class DiskFolder final : public WorldFolder {
public:
    explicit DiskFolder(std::filesystem::path root) : root_(std::move(root)) {
        [[maybe_unused]] const Result<FilesBelow> recovered = begin_writing();
    }

    Result<SourceFiles> read_all() override {
        Diagnostics diagnostics;
        std::optional<SourceFiles> files = read_world_files(root_, diagnostics);
        if (!files) {
            return fail(Code::unavailable, "The content folder cannot be read:\n{}", describe_all(diagnostics));
        }
        return std::move(*files);
    }

    SourceFiles read_scenarios() override {
        constexpr int most_entries = 10'000;
        SourceFiles scenarios;
        std::error_code failure;
        std::filesystem::recursive_directory_iterator entry{root_ / scenarios_folder, failure};
        for (int seen = 0; !failure && entry != end(entry) && seen < most_entries; ++seen, entry.increment(failure)) {
            std::string path = entry->path().lexically_relative(root_).generic_string();
            if (std::optional<std::string> bytes = read(path).value_or(std::nullopt)) {
                scenarios.emplace(std::move(path), std::move(*bytes));
            }
        }
        return scenarios;
    }

    Result<std::optional<std::string>> read(const std::string& path) override {
        std::ignore = TRY(use_of_path(path));
        return read_below(path, max_file_size);
    }

    Result<> write(Revision revision) override {
        const FilesBelow files = TRY(begin_writing());
        for (const Replacement& file : revision.files) {
            TRY(check_still_old(files, file));
        }
        earlier_ = files.read(journal_path(last_journal), max_journal_size).value_or(std::nullopt);
        revision.when = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
        return write_journalled(root_, files, revision);
    }

    Result<> take_back() override {
        const Result<FilesBelow> files = begin_writing();
        Result<> done =
            files ? files->rename(journal_path(last_journal), pending_journal) : std::unexpected{files.error()};
        if (done) {
            // Should this fail, there is only no earlier publish to roll back.
            [[maybe_unused]] const Result<> kept = files->put(journal_path(last_journal), std::exchange(earlier_, {}));
            done = undo_pending_write(*files);
        }
        return done;
    }

    Result<std::optional<Revision>> last() override {
        const std::optional<std::string> journal = TRY(read_below(journal_path(last_journal), max_journal_size));
        return journal ? decode_revision(*journal) : std::nullopt;
    }

    Result<> check_writable() override {
        const FilesBelow files = TRY(FilesBelow::open(root_));
        return files.check_writable();
    }

private:
    [[nodiscard]] Result<std::optional<std::string>> read_below(std::string_view path, std::size_t max_size) const {
        const FilesBelow files = TRY(FilesBelow::open(root_));
        return files.read(path, max_size);
    }

    [[nodiscard]] Result<FilesBelow> begin_writing() const {
        FilesBelow files = TRY(FilesBelow::open(root_));
        TRY(files.check_writable());
        if (!files.lock()) {
            return fail(Code::unavailable, "Another server is writing to the content folder. Try again.");
        }
        TRY(undo_pending_write(files));
        return files;
    }

    std::filesystem::path root_;
    std::optional<std::string> earlier_; ///< The journal that the latest write replaced.
};

} // namespace

std::shared_ptr<WorldFolder> folder_on_disk(const std::filesystem::path& folder) {
    return std::make_shared<DiskFolder>(folder);
}

} // namespace wildkeep::content
