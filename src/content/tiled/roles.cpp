// What each layer and object of a Tiled map is for, by its names and properties.
#include "content/tiled/settings.hpp"
#include "wildkeep/core/names.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::content {

namespace {

/// In lower case. "fence-Collisions2" and "FenceCollisions" are both "fence" and "collisions".
std::vector<std::string> words_in(std::string_view name) {
    std::string spaced;
    for (char previous = 0; const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        spaced += std::isupper(byte) != 0 && std::islower(static_cast<unsigned char>(previous)) != 0 ? " " : "";
        spaced += std::isalpha(byte) != 0 || byte >= 0x80 ? letter : ' ';
        previous = letter;
    }
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, " ")) {
        words.push_back(lower_case(word));
    }
    return words;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

void apply_usual_meaning(std::string_view label, LayerRole& role) {
    const std::vector<std::string> words = words_in(label);
    const auto says_collision = [](const std::string& word) {
        return word.starts_with("collision") || word.starts_with("collid") || word == "blocked" || word == "blocking";
    };
    const auto denies = [](const std::string& word) { return is_among(word, {"no", "non", "not", "without"}); };
    const auto says_no_more = [&](const std::string& word) {
        return says_collision(word) || is_among(word, {"layer", "map", "mask", "tile", "tiles", "objects"});
    };
    const auto collision = std::ranges::find_if(words, says_collision);
    if (collision != words.end() && std::ranges::none_of(words.begin(), collision, denies)) {
        role.collides = true;
        // "Collision" holds markers for the designer, but "fence-collisions" holds the fence.
        role.is_drawn = role.is_drawn && !std::ranges::all_of(words, says_no_more);
    }
    const std::string first = words.empty() ? "" : words.front();
    if (is_among(first, {"fringe", "sorted"})) {
        role.depth = Depth::sorted;
    } else if (is_among(first, {"over", "above", "overhead", "foreground", "roof", "roofs", "canopy"})) {
        role.depth = Depth::above;
    }
}

/// False if the word is not one of the depths or `hidden`.
bool apply_depth(std::string_view word, LayerRole& role) {
    const auto& names = enum_names<Depth>;
    const auto found = std::ranges::find(names, word);
    if (found != names.end()) {
        role.depth = static_cast<Depth>(found - names.begin());
    }
    const bool is_known = found != names.end() || word == "hidden";
    role.is_drawn = is_known ? word != "hidden" : role.is_drawn;
    return is_known;
}

LayerRole role_of(TiledMap& map, const tiled::Layer& layer) {
    LayerRole role;
    for (const std::string& label : layer.labels) {
        const std::vector<std::string>* words =
            label.empty() ? nullptr : map.mapping.find(&NameMapping::File::layers, label);
        if (words == nullptr) {
            apply_usual_meaning(label, role);
            const std::string advice = did_you_mean(bare_name(label), std::array{std::string_view{"collision"}});
            if (!role.collides && !advice.empty() && !bare_name(label).contains("collision")) {
                map.report.warning(layer.line, "the layer {} blocks nothing{}", in_quotes(label), advice);
            }
            continue;
        }
        for (const std::string& word : *words) {
            if (word == ignored_name) {
                return {.is_ignored = true, .is_drawn = false};
            }
            if (word == "collision") {
                role.collides = true;
            } else if (!apply_depth(word, role)) {
                role.usual_class = class_named(word);
            }
        }
    }
    Settings settings{map, layer.properties, "the layer " + in_quotes(layer.name)};
    if (const tiled::Property* depth = settings.take("depth");
        depth != nullptr && !apply_depth(lower_case(depth->value), role)) {
        settings.refuse(*depth, "under, sorted, above or hidden");
    }
    if (const std::optional<bool> collides = settings.collides(); layer.kind == tiled::Layer::Kind::objects) {
        role.collides = collides.value_or(role.collides);
    } else if (layer.kind == tiled::Layer::Kind::tiles) {
        role.collides = role.collides && collides.value_or(true);
        settings.take("terrain"); // The land reads these.
        settings.take("cost");
    }
    settings.report_unused();
    role.is_drawn = role.is_drawn && layer.visible;
    return role;
}

ObjectClass class_of(TiledMap& map, const tiled::Object& object) {
    const LayerRole& role = map.roles[object.layer];
    if (role.is_ignored) {
        return ObjectClass::left_out;
    }
    if (const NameMapping::File* file = map.file_leaving_out(object)) {
        map.report.warning(object.line, R"(left out: {}, as "leave_out" in {} lists it)", describe(object), file->path);
        return ObjectClass::left_out;
    }
    for (const auto& [key, property] : object.properties) {
        if (const NameMapping::File* file = map.file_leaving_out(object, property.name)) {
            map.report.warning(object.line, R"(left out: the property {} of {}, as "leave_out" in {} lists it)",
                               in_quotes(property.name), describe(object), file->path);
        }
    }
    const std::vector<std::string>* meaning = map.mapping.find(&NameMapping::File::classes, object.type);
    if (const std::optional<ObjectClass> own = class_named(meaning != nullptr ? meaning->front() : object.type)) {
        return *own;
    }
    if (role.usual_class) {
        return *role.usual_class;
    }
    if (object.type.empty() && class_named(object.name) == ObjectClass::start) {
        return ObjectClass::start;
    }
    if (Settings{map, object}.collides().value_or(role.collides)) {
        return ObjectClass::collision;
    }
    // "tile" is the project file's class for tiles, and a tile gives its class to its objects.
    const bool is_plain_tile = object.gid != 0 && (object.type.empty() || object.type == "tile");
    return meaning != nullptr || is_plain_tile ? ObjectClass::picture : ObjectClass::unknown;
}

} // namespace

void assign_roles(TiledMap& map) {
    for (const tiled::Layer& layer : map.source.layers) {
        map.roles.push_back(role_of(map, layer));
    }
    for (const tiled::Object& object : map.source.objects) {
        map.classes.push_back(class_of(map, object));
    }
}

} // namespace wildkeep::content
