#include "importers/conversion/toml_text.hpp"

#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/importers/world_folder.hpp"

#include <fmt/format.h>

namespace wildkeep::importers {

namespace {

constexpr std::size_t line_width = 120;

std::string rect_toml(const Rect& rect) {
    return fmt::format("{{ x1 = {}, y1 = {}, x2 = {}, y2 = {} }}", rect.x1, rect.y1, rect.x2, rect.y2);
}

std::string ids_toml(std::string_view key, const std::vector<std::string>& ids) {
    return ids.empty() ? "" : toml_list(key, each_quoted(ids));
}

std::string height_toml(std::string_view key, std::optional<std::int64_t> height) {
    return height ? fmt::format("{}{} = {}\n", *height < 0 ? "# " : "", key, *height) : "";
}

} // namespace

std::string toml_list(std::string_view key, const std::vector<std::string>& values) {
    std::string text = fmt::format("{} = [{}]\n", key, fmt::join(values, ", "));
    if (text.size() <= line_width || values.empty()) {
        return text;
    }
    text = fmt::format("{} = [", key);
    std::size_t column = line_width;
    for (const std::string& value : values) {
        if (value.starts_with('{') || column + value.size() + 2 > line_width) {
            text += "\n ";
            column = 1;
        }
        text += fmt::format(" {},", value);
        column += value.size() + 2;
    }
    return text + "\n]\n";
}

std::vector<std::string> each_quoted(const std::vector<std::string>& texts) {
    return to_vector<std::string>(texts, quoted_text);
}

std::string toml_dice(std::int64_t low, std::int64_t high) {
    if (low == high) {
        return std::to_string(low);
    }
    return low == 1 ? fmt::format(R"("1d{}")", high) : fmt::format(R"("1d{}{:+}")", high - low + 1, low - 1);
}

std::string range_text(std::int64_t low, std::int64_t high) {
    return low == high ? std::to_string(low) : fmt::format("{}-{}", low, high);
}

std::string npc_list_toml(std::string_view id, const std::vector<ListEntry>& entries) {
    const auto tables = to_vector<std::string>(entries, [&](const ListEntry& entry) {
        return fmt::format("{{ {} = {}{} }}", entry.is_list ? "npc_list_id" : "mobile_id", quoted_text(entry.id),
                           entry.weight == 1 ? "" : fmt::format(", weight = {}", entry.weight));
    });
    return fmt::format("[[npc_list]]\nid = {}\n{}", quoted_text(id), toml_list("entries", tables));
}

std::string region_toml(const RegionDraft& region) {
    std::string text = fmt::format("[[spawn]]\nid = {}\n", quoted_text(region.id));
    if (!region.name.empty()) {
        text += fmt::format("name = {}\n", quoted_text(region.name));
    }
    text += ids_toml("mobile_ids", region.mobiles);
    text += ids_toml("npc_list_ids", region.lists);
    text += ids_toml("item_ids", region.items);
    text += fmt::format("max = {}\ncall = {}\nmin_minutes = {:.8g}\nmax_minutes = {:.8g}\n", region.max, region.call,
                        region.min_minutes, region.max_minutes);
    text += toml_list("areas", {rect_toml(region.area)});
    const auto excluded = to_vector<std::string>(region.exclude, rect_toml);
    text += excluded.empty() ? "" : toml_list("exclude", excluded);
    text += region.only_outside ? "only_outside = true\n" : "";
    return text + height_toml("pref_z", region.pref_z) + height_toml("z", region.z);
}

} // namespace wildkeep::importers
