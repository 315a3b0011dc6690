#include "content/folder/journal.hpp"

#include "content/documents.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

namespace wildkeep::content {

namespace {

constexpr std::string_view journal_heading = "wildkeep revision 1\n";

/// Its size on a line and then its bytes, or a dash for none.
void put_journal_field(std::string& out, const std::optional<std::string>& field) {
    out += field ? fmt::format("{}\n{}\n", field->size(), *field) : "-\n";
}

class JournalFields {
public:
    explicit JournalFields(std::string_view bytes) : rest_(bytes) {}

    std::optional<std::string> next() {
        const std::size_t line_end = rest_.find('\n');
        if (line_end == std::string_view::npos) {
            return give_up();
        }
        const std::string_view line = rest_.substr(0, line_end);
        rest_.remove_prefix(line_end + 1);
        if (line == "-") {
            return std::nullopt;
        }
        const std::int64_t size = parse_integer(line).value_or(-1);
        if (size < 0 || size >= std::ssize(rest_)) {
            return give_up();
        }
        std::string field{rest_.substr(0, size)};
        rest_.remove_prefix(size + 1);
        return field;
    }

    [[nodiscard]] bool done() const { return rest_.empty(); }
    [[nodiscard]] bool sound() const { return sound_; }

private:
    std::nullopt_t give_up() {
        sound_ = false;
        rest_ = {};
        return std::nullopt;
    }

    std::string_view rest_;
    bool sound_ = true;
};

} // namespace

std::string encode_revision(const Revision& revision) {
    std::string out{journal_heading};
    put_journal_field(out, revision.who);
    put_journal_field(out, revision.what);
    put_journal_field(out, std::to_string(revision.when));
    for (const Replacement& file : revision.files) {
        put_journal_field(out, file.path);
        put_journal_field(out, file.before);
        put_journal_field(out, file.after);
    }
    return out;
}

std::optional<Revision> decode_revision(std::string_view bytes) {
    if (!bytes.starts_with(journal_heading)) {
        return std::nullopt;
    }
    JournalFields fields{bytes.substr(journal_heading.size())};
    Revision revision;
    revision.who = fields.next().value_or("");
    revision.what = fields.next().value_or("");
    revision.when = parse_integer(fields.next().value_or("")).value_or(0);
    while (!fields.done()) {
        Replacement& file = revision.files.emplace_back();
        file.path = fields.next().value_or("");
        file.before = fields.next();
        file.after = fields.next();
        if (!use_of_path(file.path)) {
            return std::nullopt;
        }
    }
    return fields.sound() ? std::optional{std::move(revision)} : std::nullopt;
}

void overlook_pending_write(const std::filesystem::path& root, SourceFiles& files) {
    Diagnostics unused;
    const std::optional<std::string> bytes =
        read_file(root / journal_folder / pending_journal, Report{"", unused}, max_journal_size);
    const Revision revision = decode_revision(bytes.value_or("")).value_or(Revision{});
    for (const Replacement& file : revision.files) {
        const auto found = files.find(file.path);
        // One that is neither old nor new has been edited by hand since.
        if (found != files.end() ? found->second != file.after : file.after.has_value()) {
            continue;
        }
        if (file.before) {
            files.insert_or_assign(file.path, *file.before);
        } else {
            files.erase(file.path);
        }
    }
}

} // namespace wildkeep::content
