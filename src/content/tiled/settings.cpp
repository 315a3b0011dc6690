#include "content/tiled/settings.hpp"

#include "wildkeep/core/names.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

Node scalar_of(std::string_view text, int line) {
    const std::string_view word = trimmed(text);
    Node node = text_node(word);
    if (const std::optional<std::int64_t> integer = parse_integer(word)) {
        node = integer_node(*integer);
    } else if (const std::optional<double> number = parse_number(word)) {
        node = number_node(*number);
    } else if (word == "true" || word == "false") {
        node = boolean_node(word == "true");
    }
    node.text = word;
    node.line = line;
    return node;
}

} // namespace

Node node_of(const tiled::Property& property, int line) {
    if (property.items.empty()) {
        return scalar_of(property.value, line);
    }
    Node list{.kind = Node::Kind::list, .line = line};
    for (const std::string& item : property.items) {
        list.children.push_back(scalar_of(item, line));
    }
    return list;
}

Settings::Settings(TiledMap& map, const tiled::Properties& properties, std::string owner)
    : map_(&map), owner_(std::move(owner)) {
    for (const auto& [key, property] : properties) {
        const std::vector<std::string>* meaning = map.mapping.find(&NameMapping::File::properties, key);
        // An ignored name is only kept out of the warnings, since it may be ours on another kind of object.
        const bool is_ignored = meaning != nullptr && meaning->front() == ignored_name;
        const std::string& name = meaning != nullptr && !is_ignored ? meaning->front() : property.name;
        entries_.push_back({name, name.starts_with('@') ? name : bare_name(name), &property, is_ignored});
    }
}

Settings::Settings(TiledMap& map, const tiled::Object& object) : Settings(map, object.properties, describe(object)) {
    std::erase_if(entries_, [&](const Entry& entry) {
        return !entry.property->name.empty() && map.file_leaving_out(object, entry.property->name) != nullptr;
    });
}

const tiled::Property* Settings::take(std::string_view names) {
    const tiled::Property* found = nullptr;
    for (const std::string_view name : entries_.empty() ? std::vector<std::string_view>{} : split(names, "|")) {
        asked_.push_back(name);
        const std::string bare = bare_name(name);
        for (Entry& entry : entries_) {
            const bool is_blank = trimmed(entry.property->value).empty() && entry.property->items.empty();
            if (entry.bare == bare && (is_blank || found == nullptr)) {
                entry.is_settled = true;
                found = is_blank ? found : entry.property;
            }
        }
    }
    return found;
}

std::vector<std::pair<std::string, const tiled::Property*>> Settings::take_members(std::string_view table) {
    std::vector<std::pair<std::string, const tiled::Property*>> members;
    for (Entry& entry : entries_) {
        if (lower_case(entry.name).starts_with(table) && entry.name.size() > table.size()) {
            entry.is_settled = true;
            members.emplace_back(entry.name.substr(table.size()), entry.property);
        }
    }
    return members;
}

void Settings::refuse(const tiled::Property& property, std::string_view expected) const {
    Report{property.file, *map_->diagnostics}.warning(
        property.line, "left out: the property {} of {}, which must be {}, not {}", in_quotes(property.name), owner_,
        expected, property.items.empty() ? in_quotes(property.value) : "a list");
}

std::string Settings::text(std::string_view names) {
    const tiled::Property* property = take(names);
    if (property != nullptr && !property->items.empty()) {
        refuse(*property, "one value");
    }
    return property != nullptr ? std::string{trimmed(plain_text(property->value))} : "";
}

std::optional<bool> Settings::flag(std::string_view names) {
    const tiled::Property* property = take(names);
    if (property == nullptr) {
        return std::nullopt;
    }
    const std::string word = lower_case(trimmed(property->value));
    const bool is_set = word == "true" || word == "1" || word == "yes";
    if (!is_set && word != "false" && word != "0" && word != "no") {
        refuse(*property, "true or false");
        return std::nullopt;
    }
    return is_set;
}

std::optional<double> Settings::number(std::string_view names, double min, double max) {
    const tiled::Property* property = take(names);
    const std::optional<double> value = property != nullptr ? parse_number(trimmed(property->value)) : std::nullopt;
    if (property != nullptr && (!value || *value < min || *value > max)) {
        refuse(*property, fmt::format("a number from {} to {}", min, max));
        return std::nullopt;
    }
    return value;
}

std::optional<bool> Settings::collides() {
    const std::optional<bool> blocks = flag("collides|collision|collide|solid|blocked");
    const std::optional<bool> walkable = flag("walkable|passable");
    return blocks || !walkable ? blocks : std::optional{!*walkable};
}

void Settings::report_unused() const {
    for (const Entry& entry : entries_) {
        const tiled::Property& property = *entry.property;
        const bool is_repeat = std::ranges::any_of(asked_, [&](auto name) { return bare_name(name) == entry.bare; });
        if (entry.is_settled || !map_->reported_properties.insert(property.name).second) {
            continue;
        }
        Report{property.file, *map_->diagnostics}.warning(
            property.line, "left out: the property {} of {}{}", in_quotes(property.name), owner_,
            is_repeat ? ", as another has the same meaning" : did_you_mean(entry.name, asked_));
        if (map_->survey != nullptr) {
            map_->survey->unknown_properties.insert(lower_case(property.name));
        }
    }
}

} // namespace wildkeep::content
