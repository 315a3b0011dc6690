#include "importers/uox3/dfn.hpp"
#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <sstream>

namespace wildkeep::importers::uox3 {

namespace {

namespace fs = std::filesystem;

/// Gathers one file's sections, forgiving a missing brace.
class SectionReader {
public:
    SectionReader(std::string file, Conversion& conversion) : origin_{std::move(file), 0}, conversion_(&conversion) {}

    /// Each section's id is its header as written.
    std::vector<Section> read(const std::string& text) {
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);) {
            ++origin_.line;
            const std::string_view whole = line;
            const std::size_t slashes = std::min(whole.find("//"), whole.size());
            read_line(trimmed(whole.substr(0, slashes)), trimmed(whole.substr(std::min(slashes + 2, whole.size()))));
        }
        return std::move(sections_);
    }

private:
    void read_line(std::string_view line, std::string_view comment) {
        if (line.starts_with('}')) {
            is_open_ = false;
            line = trimmed(line.substr(1));
        }
        if (line.empty()) {
            return;
        }
        const bool is_header = line.starts_with('[') && line.contains(']');
        if (is_header || (line.starts_with('{') && is_open_)) {
            if (is_header) {
                sections_.push_back({std::string{trimmed(line.substr(1, line.find(']') - 1))}, origin_});
                is_open_ = true;
            }
            // Other words there are a caption.
            if (line.substr(is_header ? line.find(']') : 0).contains('=')) {
                conversion_->warn(origin_, "left out: a tag needs a line of its own: {}", line);
            }
        } else if (is_open_) {
            const std::size_t equals = std::min(line.find('='), line.size());
            sections_.back().tags.push_back(
                {.text = std::string{line},
                 .key = lower_case(trimmed(line.substr(0, equals))),
                 .value = std::string{trimmed(line.substr(std::min(equals + 1, line.size())))},
                 .comment = std::string{comment},
                 .origin = origin_});
        } else if (line != "EOF") {
            conversion_->warn(origin_, "text outside a section is ignored: {}", line);
        }
    }

    Origin origin_;
    Conversion* conversion_;
    std::vector<Section> sections_;
    bool is_open_ = false;
};

/// The set that a header's first word names, or else that its folder holds. Null for what a world has no use for.
Sections* set_for(Dfn& dfn, std::string_view folder, std::string& header) {
    const std::size_t space = header.find_first_of(" \t");
    const std::string kind = space == std::string::npos ? "" : lower_case(header.substr(0, space));
    const std::map<std::string_view, Sections*> kinds{{"regionspawn", &dfn.regions},   {"npclist", &dfn.npc_lists},
                                                      {"randomname", &dfn.name_lists}, {"itemlist", &dfn.item_lists},
                                                      {"lootlist", &dfn.loot_lists},   {"creature", &dfn.creatures},
                                                      {"randomcolor", &dfn.colours},   {"itemmenu", nullptr},
                                                      {"shoplist", nullptr},           {"foodlist", nullptr}};
    if (const auto found = kinds.find(kind); found != kinds.end()) {
        header = std::string{trimmed(std::string_view{header}.substr(space))};
        const std::optional<std::int64_t> number = parse_dfn_number(header);
        if (number && (kind == "creature" || kind == "regionspawn")) {
            header = std::to_string(*number);
        }
        return found->second;
    }
    if (folder == "npc") {
        return &dfn.npcs;
    }
    return folder == "items" ? &dfn.items : nullptr;
}

/// UOX3's own files are UTF-8 but for stray bytes in lines that are only a comment, so those need not decode.
std::string read_dfn_text(const fs::path& file, const std::string& shown_as, Conversion& conversion) {
    const document::Report report{shown_as, conversion.report};
    const std::string text =
        document::readable_text(read_or_warn(file, report).value_or(""), conversion.options.encoding);
    for (int number = 1; const std::string_view line : split_lines(text)) {
        if (line.contains("\uFFFD") && !trimmed(line).starts_with("//")) {
            report.error(number, "the line is not {}; save the file as UTF-8, or give --encoding",
                         conversion.options.encoding);
            return {};
        }
        ++number;
    }
    return document::decode_text(text, report).value_or("");
}

void read_definitions(Dfn& dfn, const fs::path& dfndata, const std::string& file, Conversion& conversion) {
    const std::string folder = lower_case(file.substr(0, file.find('/')));
    const std::string text = read_dfn_text(dfndata / file, file, conversion);
    std::vector<Origin> unused;
    for (Section& section : SectionReader{file, conversion}.read(text)) {
        Sections* set = set_for(dfn, folder, section.id);
        section.id = id_from_name(section.id);
        if (set == nullptr || section.id.empty()) {
            unused.push_back(section.origin);
        } else {
            set->add(std::move(section), conversion);
        }
    }
    if (!unused.empty()) {
        conversion.warn(unused.front(), "left out: {} sections of kinds that a world has no use for", unused.size());
    }
}

void read_dictionary(Dfn& dfn, const fs::path& dfndata, Conversion& conversion) {
    std::error_code error;
    const std::optional<fs::path> file =
        find_path(fs::canonical(dfndata, error).parent_path(),
                  {"dictionaries/dictionary.eng", "dictionaries/dictionary.zro", "dictionary.eng"});
    if (!file) {
        conversion.notes.emplace_back("There is no dictionaries/dictionary.ENG beside dfndata, so names that it would "
                                      "give come from the comments beside them.");
        return;
    }
    const std::string text = read_dfn_text(*file, file->filename().string(), conversion);
    for (const std::string_view line : split(text, "\n")) {
        const std::size_t equals = line.find('=');
        const std::optional<std::int64_t> number = parse_integer(trimmed(line.substr(0, equals)));
        if (number && equals != std::string_view::npos) {
            dfn.dictionary[*number] = trimmed(line.substr(equals + 1, line.find("//", equals) - equals - 1));
        }
    }
}

} // namespace

void Sections::add(Section section, Conversion& conversion) {
    Section& place = by_id_[section.id];
    if (!place.id.empty()) {
        conversion.warn(place.origin, "left out: the section \"{}\" is replaced by the one at {}:{}", place.id,
                        section.origin.file, section.origin.line);
    }
    place = std::move(section);
}

const Section* Sections::find(std::string_view name) const {
    const auto found = by_id_.find(id_from_name(name));
    return found != by_id_.end() ? &found->second : nullptr;
}

std::vector<const Section*> Sections::in_order() const {
    auto sections = to_vector<const Section*>(by_id_, [](const auto& entry) { return &entry.second; });
    std::ranges::sort(sections, {},
                      [](const Section* section) { return std::tie(section->origin.file, section->origin.line); });
    return sections;
}

Dfn read_dfn(const fs::path& dfndata, Conversion& conversion) {
    Dfn dfn;
    for (const std::string& file : files_below(dfndata, conversion.report)) {
        const std::string lowered = lower_case(file);
        const auto is_in = [&](std::string_view folder) { return lowered.starts_with(folder); };
        if (lowered.ends_with(".dfn") &&
            (is_in("spawn/") || is_in("npc/") || is_in("items/") || is_in("creatures/") || is_in("colors/"))) {
            read_definitions(dfn, dfndata, file, conversion);
        } else {
            conversion.warn({file}, "not read: only .dfn files in spawn, npc, items, creatures and colors are");
        }
    }
    read_dictionary(dfn, dfndata, conversion);
    return dfn;
}

std::optional<std::int64_t> parse_dfn_number(std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000;
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const std::optional<std::int64_t> number = is_hex ? parse_integer(text.substr(2), 16) : parse_integer(text);
    return number >= -largest && number <= largest ? number : std::nullopt;
}

std::optional<Span> parse_span(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, " \t,");
    if (parts.empty() || parts.size() > 2) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> first = parse_dfn_number(parts.front());
    const std::optional<std::int64_t> last = parse_dfn_number(parts.back());
    if (!first || !last) {
        return std::nullopt;
    }
    return Span{std::min(*first, *last), std::max(*first, *last)};
}

std::optional<Pick> parse_pick(std::string_view text, const Origin& origin, Conversion& conversion) {
    Pick pick;
    if (const std::size_t bar = text.find('|'); bar != std::string_view::npos) {
        pick.weight = parse_dfn_number(trimmed(text.substr(0, bar)));
        if (pick.weight.value_or(0) < 1) {
            conversion.warn(origin, "left out: the weight in \"{}\" is not a whole number above 0", text);
            return std::nullopt;
        }
        text.remove_prefix(bar + 1);
    }
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
        pick.kind = lower_case(trimmed(text.substr(0, equals)));
        text.remove_prefix(equals + 1);
    }
    const std::size_t comma = text.find(',');
    pick.name = trimmed(text.substr(0, comma));
    if (comma != std::string_view::npos) {
        const std::optional<Span> amount = parse_span(text.substr(comma + 1));
        if (amount && amount->low >= 0 && amount->high > 0) {
            pick.amount = *amount;
        } else {
            conversion.warn(origin, "the amount in \"{}\" is not a number or two above 0; 1 is used", text);
        }
    }
    return pick;
}

std::string output_file(std::string_view folder, const Section& section) {
    return fmt::format("{}/{}.toml", folder, id_from_name(fs::path{section.origin.file}.stem().string()));
}

} // namespace wildkeep::importers::uox3
