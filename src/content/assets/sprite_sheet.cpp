#include "content/assets/sprite_sheet.hpp"

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace wildkeep::content {

namespace sprite_sheet {

namespace {

constexpr std::int64_t max_frame_side = 1024;
constexpr std::int64_t max_frame_number = 65'535;
constexpr std::size_t max_frames = 256;

constexpr auto directions = std::to_array<std::string_view>(
    {"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"});
constexpr std::size_t east = 2;

/// North and south are their own.
std::size_t mirror_of(std::size_t direction) {
    return (directions.size() - direction) % directions.size();
}

/// An attribute of the <svg> tag, if it is in pixels.
std::optional<std::int64_t> svg_length(std::string_view tag, std::string_view name) {
    constexpr double longest = 1'000'000;
    for (std::size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
        std::string_view rest = trimmed(tag.substr(at + name.size()));
        if (!std::string_view{" \t\r\n"}.contains(tag[at - 1]) || !rest.starts_with('=')) {
            continue;
        }
        rest.remove_prefix(std::min(rest.find_first_of("\"'"), rest.size() - 1) + 1);
        std::string_view length = trimmed(rest.substr(0, rest.find_first_of("\"'")));
        length.remove_suffix(length.ends_with("px") ? 2 : 0);
        const double pixels = parse_number(length).value_or(0);
        return pixels >= 1 && pixels <= longest ? std::optional<std::int64_t>{std::llround(pixels)} : std::nullopt;
    }
    return std::nullopt;
}

/// A frame's number, or a range of them such as "1-8" or "8-1".
void add_frames(const Value& value, std::vector<std::int64_t>& frames) {
    if (!value.is(Node::Kind::string)) {
        frames.push_back(value.integer(0, max_frame_number).value_or(0));
        return;
    }
    const std::string_view text = value.node()->text;
    const std::size_t dash = text.find('-');
    const std::int64_t first = parse_integer(trimmed(text.substr(0, dash))).value_or(-1);
    const std::int64_t last = parse_integer(trimmed(text.substr(dash + 1))).value_or(-1);
    if (std::min(first, last) < 0 || std::max(first, last) > max_frame_number) {
        value.must_be(R"(a frame's number or a range such as "1-8")");
        frames.push_back(0);
        return;
    }
    for (std::int64_t step = 0; step <= std::abs(last - first) && frames.size() <= max_frames; ++step) {
        frames.push_back(first + (last < first ? -step : step));
    }
}

/// At least one, even after an error.
std::vector<std::int64_t> read_frames(const Value& value) {
    std::vector<std::int64_t> frames;
    for (const Value& part : value.is(Node::Kind::list) ? value.list() : std::vector{value}) {
        add_frames(part, frames);
    }
    if (frames.empty() || frames.size() > max_frames) {
        value.error("{} must have from 1 to {} frames", in_quotes(value.key()), max_frames);
        frames.assign(1, 0);
    }
    return frames;
}

struct Animation {
    double fps = 0;
    std::map<std::size_t, std::vector<std::int64_t>> frames; ///< By direction, and counted from the picture's start.
};

class SheetReader {
public:
    SheetReader(const Value& description, const std::optional<tiled::ImageSize>& picture) : fields_(description) {
        const std::optional<std::int64_t> width = fields_.require("frame_width").integer(1, max_frame_side);
        const std::optional<std::int64_t> height = fields_.require("frame_height").integer(1, max_frame_side);
        frame_ = {width.value_or(1), height.value_or(1)};
        margin_ = fields_["margin"].integer(0, max_frame_side).value_or(0);
        spacing_ = fields_["spacing"].integer(0, max_frame_side).value_or(0);
        if (picture && width && height) {
            count_cells(*picture);
        }
        read_order(fields_["directions"]);
        fps_ = read_fps(fields_["fps"]).value_or(fps_);
    }

    std::string json() {
        std::string text;
        JsonWriter json{text};
        json.begin_object().field("frame_width", frame_.width).field("frame_height", frame_.height);
        json.field("pixels_per_metre", fields_["pixels_per_metre"].number(4, max_frame_side).value_or(32));
        write_feet(json);
        json.key("animations").begin_object();
        for (const auto& [name, animation] : read_animations()) {
            write_animation(json.key(name), animation);
        }
        json.end_object().end_object();
        if (fields_.finish() && !fields_["stand"] && !fields_["walk"]) {
            fields_.table().error(R"(a sheet needs "stand" or "walk")");
        }
        return text;
    }

private:
    static std::optional<double> read_fps(const Value& value) { return value.number(0.1, 60); }

    void count_cells(const tiled::ImageSize& picture) {
        const auto cells = [&](std::string_view key, std::int64_t length, std::int64_t side) {
            const std::int64_t count = std::max<std::int64_t>(length - margin_ + spacing_, 0) / (side + spacing_);
            if (count == 0) {
                fields_[key].error("no frame fits in the picture, which is {} x {}", picture.width, picture.height);
            }
            return count;
        };
        columns_ = cells("frame_width", picture.width, frame_.width);
        rows_ = columns_ > 0 ? cells("frame_height", picture.height, frame_.height) : 0;
    }

    void read_order(const Value& list) {
        for (const Value& name : list.list()) {
            const auto choose = [&](auto... names) { return name.choice({names...}); };
            const std::optional<std::size_t> direction = std::apply(choose, directions);
            if (direction && std::ranges::count(order_, *direction) > 0) {
                name.error("the direction {} is given twice", in_quotes(directions.at(*direction)));
            } else if (direction) {
                order_.push_back(*direction);
            }
        }
        if (order_.empty()) {
            order_.push_back(east);
        }
    }

    void write_feet(JsonWriter& json) {
        Fields feet{fields_["feet"]};
        const auto within = [&](std::string_view key, std::int64_t side, double otherwise) {
            const double place = feet[key].number(0, max_frame_side).value_or(otherwise);
            if (rows_ > 0 && place > static_cast<double>(side)) {
                feet[key].error("the feet are outside the frame, which is {} x {}", frame_.width, frame_.height);
            }
            return place;
        };
        json.key("feet").begin_object();
        json.field("x", within("x", frame_.width, static_cast<double>(frame_.width) / 2));
        json.field("y", within("y", frame_.height, static_cast<double>(frame_.height))).end_object();
        feet.finish();
    }

    std::map<std::string_view, Animation> read_animations() {
        std::map<std::string_view, Animation> animations;
        for (const std::string_view name : {"stand", "walk", "attack", "cast"}) {
            if (const Value table = fields_[name]) {
                animations[name] = read_animation(table);
            }
        }
        if (!animations.contains("stand") && animations.contains("walk")) {
            Animation& stand = animations["stand"] = animations.at("walk");
            for (auto& [direction, frames] : stand.frames) {
                frames.resize(1);
            }
        }
        return animations;
    }

    Animation read_animation(const Value& table) {
        Fields fields{table};
        Animation animation{.fps = read_fps(fields["fps"]).value_or(fps_)};
        const std::int64_t start = fields["row"].integer(0, max_frame_number).value_or(0) * columns_;
        const std::int64_t stride = fields["stride"].integer(0, max_frame_number).value_or(columns_);
        for (std::size_t direction = 0; direction < directions.size(); ++direction) {
            if (const Value own = fields[directions.at(direction)]) {
                animation.frames[direction] = read_frames(own);
                move_frames(animation.frames[direction], start, own, direction);
            }
        }
        if (const Value shared = fields["frames"]) {
            const std::vector<std::int64_t> frames = read_frames(shared);
            bool fits = true;
            for (std::int64_t index = 0; index < std::ssize(order_) && fits; ++index) {
                if (const auto [added, is_new] = animation.frames.emplace(order_[index], frames); is_new) {
                    fits = move_frames(added->second, start + (index * stride), shared, order_[index]);
                }
            }
        }
        if (fields.finish() && animation.frames.empty()) {
            table.error(R"({} needs "frames", or the frames of a direction such as "south")", in_quotes(table.key()));
        }
        return animation;
    }

    /// Adds `offset` to each. False, after an error, if one is then outside the picture.
    bool move_frames(std::vector<std::int64_t>& frames, std::int64_t offset, const Value& where,
                     std::size_t direction) const {
        for (std::int64_t& frame : frames) {
            if (rows_ > 0 && frame + offset >= columns_ * rows_) {
                where.error("frame {} facing {} is outside the picture: it would be in row {}, and the picture has "
                            "rows 0 to {}, of {} frames each",
                            frame, directions.at(direction), (frame + offset) / columns_, rows_ - 1, columns_);
                return false;
            }
            frame += offset;
        }
        return true;
    }

    void write_animation(JsonWriter& json, const Animation& animation) const {
        const std::int64_t columns = std::max<std::int64_t>(columns_, 1);
        json.begin_object().field("fps", animation.fps).key("directions").begin_object();
        for (std::size_t direction = 0; direction < directions.size(); ++direction) {
            const bool mirrored = !animation.frames.contains(direction);
            const auto frames = animation.frames.find(mirrored ? mirror_of(direction) : direction);
            if (frames == animation.frames.end()) {
                continue;
            }
            json.key(directions.at(direction)).begin_object().field("mirrored", mirrored).key("frames").begin_array();
            for (const std::int64_t frame : frames->second) {
                json.begin_array().value(margin_ + (frame % columns * (frame_.width + spacing_)));
                json.value(margin_ + (frame / columns * (frame_.height + spacing_))).end_array();
            }
            json.end_array().end_object();
        }
        json.end_object().end_object();
    }

    Fields fields_;
    tiled::ImageSize frame_;
    std::int64_t margin_ = 0;
    std::int64_t spacing_ = 0;
    std::int64_t columns_ = 0;
    std::int64_t rows_ = 0; ///< 0 after an error, when no frame is checked.
    double fps_ = 8;
    std::vector<std::size_t> order_; ///< The directions, as the picture has them.
};

} // namespace

} // namespace sprite_sheet

std::optional<tiled::ImageSize> picture_size(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return tiled::png_size(bytes);
    }
    const std::string text = readable_text(bytes);
    std::string_view tag = std::string_view{text}.substr(std::min(text.find("<svg"), text.size()));
    tag = tag.substr(0, tag.find('>'));
    const std::optional<std::int64_t> width = sprite_sheet::svg_length(tag, "width");
    const std::optional<std::int64_t> height = sprite_sheet::svg_length(tag, "height");
    return width && height ? std::optional{tiled::ImageSize{*width, *height}} : std::nullopt;
}

bool describes_sheet(const Node& root) {
    constexpr auto keys = std::to_array<std::string_view>({"frame_width", "frame_height", "stand", "walk"});
    return std::ranges::any_of(keys, [&](std::string_view key) { return root.find(key) != nullptr; });
}

std::string read_sprite_sheet(const Value& description, const std::optional<tiled::ImageSize>& picture) {
    return sprite_sheet::SheetReader{description, picture}.json();
}

} // namespace wildkeep::content
