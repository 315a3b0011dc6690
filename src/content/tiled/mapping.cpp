#include "content/tiled/mapping.hpp"

#include "content/tiled/tiled_map.hpp"
#include "wildkeep/core/names.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <fnmatch.h>

namespace wildkeep::content {

namespace {

void check_property_name(const std::string& name, const Value& where) {
    const std::vector<std::string_view> ours = property_names();
    const auto matches = [&](std::string_view own) {
        return own.ends_with('.') ? name.starts_with(own) : bare_name(own) == bare_name(name);
    };
    if (std::ranges::none_of(ours, matches)) {
        where.warning("{} is not one of our properties{}", in_quotes(name), did_you_mean(name, ours));
    }
}

/// With no `meanings`, any text is one.
NameMapping::Rules read_name_rules(const Value& table, std::vector<std::string_view> meanings, bool takes_lists) {
    NameMapping::Rules rules;
    for (const Value& member : table.members()) {
        std::vector<std::string> words;
        for (const Value& entry : takes_lists&& member.is(Node::Kind::list) ? member.list() : std::vector{member}) {
            const std::optional<std::string> word = entry.id();
            if (word && (meanings.empty() || *word == ignored_name || std::ranges::count(meanings, *word) > 0)) {
                words.push_back(*word);
                if (meanings.empty() && *word != ignored_name) {
                    check_property_name(*word, entry);
                }
            } else if (word || !entry) {
                entry.must_be(meanings.empty() ? "one of our properties, or ignore"
                                               : fmt::format("one of {} or ignore", fmt::join(meanings, ", ")));
            }
        }
        if (!words.empty()) {
            rules.emplace_back(lower_case(member.key()), std::move(words));
        }
    }
    return rules;
}

} // namespace

bool is_tiled_mapping(std::string_view path) {
    const std::string stem = lower_case(stem_of(path));
    return format_of(path) && (stem == "tiled" || stem.ends_with(".tiled"));
}

NameMapping::File NameMapping::read(const Value& root) {
    const std::string& path = root.report().file();
    std::vector<std::string_view> layer_meanings = class_names();
    layer_meanings.insert(layer_meanings.begin(), {"under", "sorted", "above", "hidden"});
    Fields fields{root};
    File file{.path = path,
              .folder = path.substr(0, path.rfind('/') + 1),
              .classes = read_name_rules(fields["classes"], class_names(), /*takes_lists=*/false),
              .layers = read_name_rules(fields["layers"], layer_meanings, /*takes_lists=*/true),
              .properties = read_name_rules(fields["properties"], {}, /*takes_lists=*/false)};
    for (const Value& entry : fields["leave_out"].list()) {
        file.left_out.insert(lower_case(entry.text().value_or("")));
    }
    for (const Value& member : fields["ids"].members()) {
        file.ids.emplace(tiled::path_meant(path, std::string{member.key()}), member.id().value_or(""));
    }
    fields.finish();
    return file;
}

NameMapping::NameMapping(std::span<const File> files, std::string_view map_path) {
    for (const File& file : files) {
        if (map_path.starts_with(file.folder)) {
            files_.push_back(&file);
        }
    }
    std::ranges::sort(files_, {}, [](const File* file) { return std::pair{-std::ssize(file->folder), file}; });
}

const std::vector<std::string>* NameMapping::find(Rules File::* rules, std::string_view name) const {
    const std::string lowered = lower_case(trimmed(name));
    const std::vector<std::string>* ignoring = nullptr;
    for (const File* file : files_) {
        const Rules& all = file->*rules;
        auto rule = std::ranges::find(all, lowered, &Rules::value_type::first);
        if (rule == all.end()) {
            rule = std::ranges::find_if(all, [&](const auto& one) {
                return one.first.contains('*') && ::fnmatch(one.first.c_str(), lowered.c_str(), FNM_NOESCAPE) == 0;
            });
        }
        // A meaning wins over `ignore`, so that the list that an import wrote need not be pruned.
        if (rule != all.end() && rule->second.front() != ignored_name) {
            return &rule->second;
        }
        ignoring = rule != all.end() ? &rule->second : ignoring;
    }
    return ignoring;
}

std::string NameMapping::id_of(const std::string& map_path) const {
    const auto file = std::ranges::find_if(files_, [&](const File* one) { return one->ids.contains(map_path); });
    return file != files_.end() ? (*file)->ids.at(map_path) : "";
}

const NameMapping::File* NameMapping::file_leaving_out(std::string_view reference) const {
    const auto file = std::ranges::find_if(files_, [&](const File* one) {
        return !one->left_out.empty() && one->left_out.contains(lower_case(reference));
    });
    return file != files_.end() ? *file : nullptr;
}

} // namespace wildkeep::content
