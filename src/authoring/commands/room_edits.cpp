// Making, naming and describing the room that the builder stands in.
#include "authoring/commands/commands.hpp"
#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::authoring {

namespace {

using commands::Call;

/// Changes a room's table, and says what it did, as the start of a sentence that the room's name ends.
using RoomChange = std::function<Result<std::string>(Node& room)>;

/// Where there is no room, a change that adds something makes one of that cell.
enum class WithoutRoom : bool { refuse, make };

/// The smallest that holds the cell, as players are told.
Node* room_holding(Site& site, CellPos cell) {
    Node* rooms = find_member(site.tree, "rooms");
    Node* smallest = nullptr;
    for (Node& room : rooms != nullptr ? std::span{rooms->children} : std::span<Node>{}) {
        const Rect area = site.rect_of(room);
        if (level_of_entry(room) == cell.level && area.contains(cell.x, cell.y) &&
            (smallest == nullptr || area.area() < site.rect_of(*smallest).area())) {
            smallest = &room;
        }
    }
    return smallest;
}

std::string_view room_title(const Node& room) {
    return text_of(room, text_of(room, "name").empty() ? "id" : "name");
}

std::unexpected<Failure> in_no_room() {
    return fail(Code::not_found, "You are in no room. @room.create makes one.");
}

std::string_view blueprint_note(const BuilderLocation& where) {
    return where.blueprint.empty() ? "" : " That holds for every building with this blueprint.";
}

/// What the standpoint's cell becomes when it is given a text, and is in no room.
Node room_of_one_cell(const Site& site, const BuilderLocation& where) {
    const auto [x, y, level] = where.cell;
    const std::string_view name = text_of(site.tree, "name");
    const std::string id = fmt::format("room_{}_{}{}", x, y, level == 0 ? "" : fmt::format("_level_{}", level));
    Node room = table_node({{"id", text_node(id)}, {"name", text_node(name.empty() ? where.name : name)}});
    site.put_rect(room, {x, y, x, y}, level);
    return room;
}

/// A description of its own takes the place of the biome's, whole.
std::string_view lost_text_note(const BuilderLocation& where, bool was_described, const Node& room) {
    const Node* description = room.find("description");
    const bool lacks_base = description != nullptr && !description->is_scalar() && description->find("base") == nullptr;
    return where.is_wild && !was_described && lacks_base
               ? " The biome's text is no longer shown here, so give it one with @room.desc."
               : "";
}

Draft without_room(Site& site, const std::string& id, const std::string& summary) {
    site.remove("rooms", [&](const Node& one) { return text_of(one, "id") == id; });
    return is_spent_cell(site) ? site.deleted(summary) : site.saved(summary);
}

/// A landmark has a name and a description as a room does.
Result<Draft> change_landmark(Workspace& workspace, const BuilderLocation& where, const RoomChange& change) {
    Site file = TRY(file_of_landmark(workspace, where.landmark));
    Node& landmark = landmark_in(file, where.landmark);
    const bool was_described = landmark.find("description") != nullptr;
    const std::string did = TRY(change(landmark));
    return file.saved(
        fmt::format("{} \"{}\".{}", did, room_title(landmark), lost_text_note(where, was_described, landmark)));
}

Result<Draft> change_room(Workspace& workspace, const BuilderLocation& where, WithoutRoom without,
                          const RoomChange& change) {
    if (!where.landmark.empty()) {
        return change_landmark(workspace, where, change);
    }
    Site site = TRY(site_or_new_cell(workspace, where));
    Node* room = room_holding(site, where.cell);
    const bool is_new = room == nullptr;
    if (is_new && without == WithoutRoom::refuse) {
        return in_no_room();
    }
    const Node blank = room_of_one_cell(site, where);
    if (is_new) {
        room = &site.add("rooms", blank);
    }
    const std::string did = TRY(change(*room));
    const std::string summary = fmt::format("{} \"{}\".{}", did, room_title(*room), blueprint_note(where));
    if (without == WithoutRoom::refuse && same_value(*room, blank)) {
        return without_room(site, std::string{text_of(blank, "id")}, summary + " This cell is no room any more.");
    }
    return site.saved(fmt::format("{}{}{}", is_new ? "You were in no room, so this cell is now one. " : "", summary,
                                  lost_text_note(where, !is_new, *room)));
}

Drafter room_drafter(const Call& call, WithoutRoom without, RoomChange change) {
    return [where = standpoint_of(call), without, change = std::move(change)](Workspace& workspace) {
        return change_room(workspace, where, without, change);
    };
}

/// A description is a table while it is changed, and plain text again if that is all that it holds.
RoomChange in_description(RoomChange change) {
    return [change = std::move(change)](Node& room) {
        const Node* old = room.find("description");
        Node description = old != nullptr && old->kind == Node::Kind::table ? *old : table_node();
        if (old != nullptr && old->is_scalar()) {
            set_member(description, "base", text_node(old->text));
        }
        Result<std::string> did = change(description);
        std::erase_if(description.children,
                      [](const Node& part) { return !part.is_scalar() && part.children.empty(); });
        if (description.children.empty()) {
            erase_member(room, "description");
        } else if (const Node* base = description.find("base"); base != nullptr && description.children.size() == 1) {
            set_member(room, "description", *base);
        } else {
            set_member(room, "description", std::move(description));
        }
        return did;
    };
}

struct VariantKind {
    std::string_view key;
    std::string_view argument;
    std::span<const std::string_view> names;
};

constexpr VariantKind time_variants{"time_variants", "TIME", enum_names<TimeOfDay>};
constexpr VariantKind season_variants{"season_variants", "SEASON", enum_names<Season>};
constexpr VariantKind weather_variants{"weather_effects", "WEATHER", enum_names<Weather>};

Result<std::string> one_of_words(std::string_view word, std::string_view argument,
                                 std::span<const std::string_view> names) {
    std::string name = lower_case(word);
    if (std::ranges::find(names, name) == names.end()) {
        return fail(Code::bad_request, "{} must be one of {}, not \"{}\".", argument, fmt::join(names, ", "), word);
    }
    return name;
}

auto set_variant(const VariantKind& kind) {
    return [&kind](const Call& call) -> Result<Drafter> {
        const std::string name = TRY(one_of_words(call.arguments.word(0), kind.argument, kind.names));
        const std::string text = TRY(words_argument(call, 1));
        return room_drafter(
            call, WithoutRoom::make, in_description([&kind, name = name, text = text](Node& description) {
                set_member(ensure_member(description, kind.key, Node::Kind::table), name, text_node(text));
                return fmt::format("Set the {} text of", name);
            }));
    };
}

auto remove_variant(const VariantKind& kind) {
    return [&kind](const Call& call) -> Result<Drafter> {
        const std::string name = TRY(one_of_words(call.arguments.word(0), kind.argument, kind.names));
        return room_drafter(call, WithoutRoom::refuse,
                            in_description([&kind, name = name](Node& description) -> Result<std::string> {
                                if (!erase_member(ensure_member(description, kind.key, Node::Kind::table), name)) {
                                    return fail(Code::not_found, "This room has no {} text.", name);
                                }
                                return fmt::format("Removed the {} text of", name);
                            }));
    };
}

Result<Drafter> set_variant_mode(const Call& call) {
    using namespace std::string_view_literals;
    const std::string kind = TRY(one_of_words(call.arguments.word(0), "KIND", std::array{"time"sv, "season"sv}));
    const std::string mode = TRY(one_of_words(call.arguments.word(1), "MODE", std::array{"append"sv, "replace"sv}));
    return room_drafter(call, WithoutRoom::refuse, in_description([kind = kind, mode = mode](Node& description) {
                            if (mode == "append") {
                                erase_member(description, kind + "_mode");
                            } else {
                                set_member(description, kind + "_mode", text_node(mode));
                            }
                            return fmt::format("The {} texts now {} the description of", kind,
                                               mode == "append" ? "follow" : "replace");
                        }));
}

/// For commands whose whole argument is a text.
auto with_words(RoomChange (*change)(std::string)) {
    return [change](const Call& call) -> Result<Drafter> {
        std::string text = TRY(words_argument(call, 0));
        return room_drafter(call, WithoutRoom::make, change(std::move(text)));
    };
}

RoomChange naming_room(std::string name) {
    return [name = std::move(name)](Node& room) {
        set_member(room, "name", text_node(name));
        return "This room is now";
    };
}

RoomChange describing_room(std::string text) {
    return in_description([text = std::move(text)](Node& description) {
        set_member(description, "base", text_node(text));
        return "Described";
    });
}

std::string_view detail_text(const Node& detail) {
    return detail.is_scalar() ? std::string_view{detail.text} : text_of(detail, "text");
}

RoomChange adding_detail(std::string text) {
    return in_description([text = std::move(text)](Node& description) -> Result<std::string> {
        std::vector<Node>& details = ensure_member(description, "random_details", Node::Kind::list).children;
        if (std::ranges::find(details, text, detail_text) != details.end()) {
            return fail(Code::bad_request, "This room has that detail already.");
        }
        details.push_back(text_node(text));
        return fmt::format("Added detail {} to", details.size());
    });
}

Result<Drafter> remove_detail(const Call& call) {
    return room_drafter(
        call, WithoutRoom::refuse,
        in_description([which = text_argument(call.arguments, 0)](Node& description) -> Result<std::string> {
            std::vector<Node>& details = ensure_member(description, "random_details", Node::Kind::list).children;
            const std::int64_t by_text = std::ranges::find(details, which, detail_text) - details.begin() + 1;
            const std::int64_t by_number = parse_integer(which).value_or(0);
            const std::int64_t number = by_number >= 1 && by_number <= std::ssize(details) ? by_number : by_text;
            if (number > std::ssize(details)) {
                return fail(Code::not_found, "This room has no such detail. @room.show lists them by number.");
            }
            details.erase(details.begin() + number - 1);
            return fmt::format("Removed detail {} from", number);
        }));
}

Result<Drafter> remove_base_text(const Call& call) {
    return room_drafter(call, WithoutRoom::refuse, in_description([](Node& description) -> Result<std::string> {
                            if (!erase_member(description, "base")) {
                                return fail(Code::not_found, "This room has no base description.");
                            }
                            return "Removed the base description of";
                        }));
}

Result<Drafter> create_room(const Call& call) {
    const std::string id{call.arguments.word(0)};
    const Rect area = TRY(corners_argument(call.arguments, 1));
    if (const std::string problem = id_problem(id); !problem.empty()) {
        return fail(Code::bad_request, "ID {}.", problem);
    }
    return [id, area, name = text_argument(call.arguments, 5),
            where = standpoint_of(call)](Workspace& workspace) -> Result<Draft> {
        Site site = TRY(site_around(workspace, where, area));
        Node& room = site.add("rooms", table_node({{"id", text_node(id)}}));
        if (!name.empty()) {
            set_member(room, "name", text_node(name));
        }
        site.put_rect(room, area, where.cell.level);
        return site.saved(fmt::format("Made the room \"{}\", {}.{}", room_title(room),
                                      describe_cells(area, where.cell.level), blueprint_note(where)));
    };
}

Result<Drafter> remove_room(const Call& call) {
    if (const std::string landmark = standpoint_of(call).landmark; !landmark.empty()) {
        return fail(Code::bad_request, "This is a landmark. @landmark.remove {} removes it.", landmark);
    }
    return [where = standpoint_of(call)](Workspace& workspace) -> Result<Draft> {
        Site site = TRY(site_or_new_cell(workspace, where));
        const Node* room = room_holding(site, where.cell);
        if (room == nullptr) {
            return in_no_room();
        }
        const std::string summary = fmt::format("Removed the room \"{}\".{}", room_title(*room), blueprint_note(where));
        return without_room(site, std::string{text_of(*room, "id")}, summary);
    };
}

void list_room_texts(const Node& node, const std::string& label, std::vector<std::string>& lines) {
    if (node.is_scalar()) {
        lines.push_back(fmt::format("{}: {}", label.empty() ? "base" : label, node.text));
    }
    for (std::size_t at = 0; at < node.children.size(); ++at) {
        const Node& child = node.children[at];
        const std::string step = node.kind == Node::Kind::list ? std::to_string(at + 1) : child.key;
        list_room_texts(child, label.empty() ? step : fmt::format("{} {}", label, step), lines);
    }
}

BuilderCommands::Look show_room(const Call& call) {
    return [where = standpoint_of(call)](Workspace& workspace) -> Result<std::string> {
        const bool is_landmark = !where.landmark.empty();
        Site site = TRY(is_landmark ? file_of_landmark(workspace, where.landmark) : site_or_new_cell(workspace, where));
        const Node* room = is_landmark ? &landmark_in(site, where.landmark) : room_holding(site, where.cell);
        if (room == nullptr) {
            return in_no_room();
        }
        const std::string extent = is_landmark ? "a landmark" : describe_cells(site.rect_of(*room), where.cell.level);
        std::vector<std::string> lines{
            fmt::format("{} [{}], {}, in {}", room_title(*room), text_of(*room, "id"), extent, site.path)};
        if (const Node* description = room->find("description")) {
            list_room_texts(*description, "", lines);
        }
        return commands::join_lines(std::move(lines));
    };
}

} // namespace

void add_room_edits(const BuilderCommands& add) {
    constexpr auto needs = commands::Needs::character;
    add.look("@room.show", needs, "Lists all the texts of your room.", show_room);
    add.edit("@room.create", "ID X1 Y1 X2 Y2 [NAME...]", needs, "Makes a room of cells on your level.", create_room);
    add.edit("@room.remove", "", needs, "Removes your room. Its cells stay.", remove_room);
    add.edit("@room.name", "NAME...", needs, "Names your room.", with_words(naming_room));
    add.edit("@room.desc", "TEXT...", needs, "Sets your room's base description.", with_words(describing_room));
    add.edit("@room.desc.remove", "", needs, "Removes your room's base description.", remove_base_text);
    add.edit("@room.desc.time", "TIME TEXT...", needs, "Sets your room's text for a time of day.",
             set_variant(time_variants));
    add.edit("@room.desc.time.remove", "TIME", needs, "Removes the text for a time of day.",
             remove_variant(time_variants));
    add.edit("@room.desc.season", "SEASON TEXT...", needs, "Sets your room's text for a season.",
             set_variant(season_variants));
    add.edit("@room.desc.season.remove", "SEASON", needs, "Removes the text for a season.",
             remove_variant(season_variants));
    add.edit("@room.desc.weather", "WEATHER TEXT...", needs, "Sets your room's text for a kind of weather.",
             set_variant(weather_variants));
    add.edit("@room.desc.weather.remove", "WEATHER", needs, "Removes the text for a kind of weather.",
             remove_variant(weather_variants));
    add.edit("@room.desc.mode", "KIND MODE", needs, "Has time or season texts append to the base, or replace it.",
             set_variant_mode);
    add.edit("@room.detail.add", "TEXT...", needs, "Adds a random detail to your room.", with_words(adding_detail));
    add.edit("@room.detail.remove", "DETAIL...", needs, "Removes a random detail, by its number or its text.",
             remove_detail);
}

} // namespace wildkeep::authoring
