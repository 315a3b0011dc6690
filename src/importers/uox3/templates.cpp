#include "importers/uox3/templates.hpp"

#include "importers/conversion/toml_text.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::importers::uox3 {

namespace {

/// Newest first. The world is made for the first.
constexpr std::array<std::string_view, 11> era_keys{"gettol", "geths", "getsa",  "getml",  "getse", "getaos",
                                                    "getlbr", "gettd", "getuor", "gett2a", "getuo"};

constexpr std::size_t max_inherited_tags = 10'000;

bool is_era_key(std::string_view key) {
    return key == "getpub15" || std::ranges::find(era_keys, key) != era_keys.end();
}

std::string_view table_of(std::string_view key) {
    return key.contains('.') ? key.substr(0, key.rfind('.')) : "";
}

} // namespace

const Tag* Inheritance::era_tag(const Section& section) {
    const auto tag_of = [&](std::string_view key) {
        const auto found = std::ranges::find(section.tags, key, &Tag::key);
        return found != section.tags.end() ? &*found : nullptr;
    };
    const Tag* newest = tag_of(era_keys.front());
    if (newest == nullptr && (tag_of("get") != nullptr || tag_of("id") != nullptr)) {
        return nullptr;
    }
    for (const std::string_view key : era_keys) {
        const Tag* tag = tag_of(key);
        const auto exists = [&](std::string_view name) { return sections_->find(name) != nullptr; };
        if (tag != nullptr && std::ranges::any_of(split(tag->value, " \t"), exists)) {
            if (tag != newest) {
                conversion_->warn(tag->origin, "\"{}\" has nothing for the TOL era, so it takes {}", section.id,
                                  tag->text);
            }
            return tag;
        }
    }
    return newest;
}

const Section* Inheritance::pick_parent(const Section& section, const Tag& tag) {
    if (const Section* only = sections_->find(tag.value)) {
        return only;
    }
    std::vector<const Section*> parents;
    for (const std::string_view name : split(tag.value, " \t")) {
        if (const Section* parent = sections_->find(name)) {
            parents.push_back(parent);
        } else {
            conversion_->warn(tag.origin, "left out: the unknown parent \"{}\" of \"{}\"", name, section.id);
        }
    }
    if (parents.empty()) {
        return nullptr;
    }
    const Section* parent = parents[name_hash(section.id) % parents.size()];
    if (parents.size() > 1) {
        conversion_->warn(tag.origin, R"("{}" always takes the parent "{}", where {} picks one at each spawn)",
                          section.id, parent->id, tag.text);
    }
    return parent;
}

const Lineage& Inheritance::of(const Section& section) {
    if (const auto found = done_.find(&section); found != done_.end()) {
        return found->second;
    }
    open_.push_back(&section);
    Lineage lineage;
    const Tag* era = era_tag(section);
    for (const Tag& tag : section.tags) {
        if (tag.key != "get" && &tag != era) {
            if (!is_era_key(tag.key)) {
                lineage.tags.push_back(&tag);
            }
            continue;
        }
        const Section* parent = pick_parent(section, tag);
        if (parent == nullptr) {
            continue;
        }
        const bool loops = std::ranges::find(open_, parent) != open_.end();
        const Lineage* inherited = loops || open_.size() > max_depth ? nullptr : &of(*parent);
        if (inherited == nullptr || inherited->depth >= max_depth ||
            lineage.tags.size() + inherited->tags.size() > max_inherited_tags) {
            conversion_->warn(tag.origin, "left out: {} {}", tag.text, loops ? "makes a loop" : "inherits too much");
            continue;
        }
        lineage.tags.insert(lineage.tags.end(), inherited->tags.begin(), inherited->tags.end());
        lineage.parent = lineage.parent != nullptr ? lineage.parent : parent;
        lineage.depth = std::max(lineage.depth, inherited->depth + 1);
    }
    open_.pop_back();
    return done_[&section] = std::move(lineage);
}

void Keys::set(const std::string& key, std::string_view value) {
    lines_[key] = fmt::format("{} = {}\n", key.substr(key.rfind('.') + 1), value);
}

void Keys::set_list(const std::string& key, const std::vector<std::string>& values) {
    if (!values.empty()) {
        lines_[key] = toml_list(key.substr(key.rfind('.') + 1), values);
    }
}

void Keys::set_number(const std::string& key, const Tag& tag, Conversion& conversion) {
    if (const std::optional<std::int64_t> number = first_number(tag, conversion)) {
        const bool is_hex = lower_case(tag.value).starts_with("0x") && *number >= 0;
        set(key, is_hex ? fmt::format("0x{:04x}", *number) : std::to_string(*number));
    }
}

void Keys::set_dice(const std::string& key, const Tag& tag, Conversion& conversion) {
    const std::optional<Span> span = parse_span(tag.value);
    if (span && span->high - span->low < Dice::max_sides) {
        set(key, toml_dice(span->low, span->high));
    } else {
        conversion.warn(tag.origin, "left out: {} is not one number or two", tag.text);
    }
}

void Keys::keep(const Tag& tag, Conversion& conversion) {
    conversion.inert_keys[fmt::format("the tag \"{}\"", tag.key)].insert(tag.origin);
    std::string name = bare_name(tag.key);
    std::erase_if(name, [](unsigned char byte) { return byte >= 0x80; });
    std::string value = tag.value;
    if (name == "script" || name == "shoplist" || name.starts_with("custom")) {
        std::string& all = repeated_[name];
        value = all += all.empty() ? value : ',' + value;
    }
    const std::string key = "props.uox3." + (name.empty() ? "unnamed" : name);
    if (const std::optional<std::int64_t> number = parse_integer(value)) {
        set(key, std::to_string(*number));
    } else {
        set(key, tag.text.contains('=') ? quoted_text(value) : "true");
    }
}

bool Keys::covers(const Keys& parent) const {
    return std::ranges::all_of(parent.lines_, [&](const auto& line) { return lines_.contains(line.first); });
}

std::string Keys::toml(std::string_view kind, const Keys& parent) const {
    std::map<std::string_view, std::string> tables;
    for (const auto& [key, line] : lines_) {
        const auto inherited = parent.lines_.find(key);
        if (inherited == parent.lines_.end() || inherited->second != line) {
            std::string& table = tables[table_of(key)];
            table.insert(key == "name" ? 0 : table.size(), line);
        }
    }
    std::string text;
    for (const auto& [name, lines] : tables) {
        text += name.empty() ? lines : fmt::format("[{}.{}]\n{}", kind, name, lines);
    }
    return text;
}

std::optional<std::int64_t> first_number(const Tag& tag, Conversion& conversion) {
    const std::vector<std::string_view> parts = split(tag.value, " \t,");
    const std::optional<std::int64_t> number = parts.empty() ? std::nullopt : parse_dfn_number(parts.front());
    if (!number) {
        conversion.warn(tag.origin, "left out: {} is not a number", tag.text);
    } else if (parts.size() > 1) {
        conversion.warn(tag.origin, "only the first number of {} is kept", tag.text);
    }
    return number;
}

std::string words_of(const Tag& tag, const Dfn& dfn, std::optional<std::int64_t> own_entry) {
    const std::optional<std::int64_t> number = parse_integer(tag.value);
    if (!number && tag.value != "#") {
        return tag.value;
    }
    const auto entry = dfn.dictionary.find(number.value_or(own_entry.value_or(-1)));
    return entry != dfn.dictionary.end() && !entry->second.empty() ? entry->second : tag.comment;
}

} // namespace wildkeep::importers::uox3
