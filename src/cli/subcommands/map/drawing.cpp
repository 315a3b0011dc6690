// A chart as text, and as a PNG.
#include "cli/subcommands/map/chart.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <png.h>

#include <algorithm>
#include <map>
#include <set>

namespace wildkeep::cli {

namespace {

constexpr std::uint32_t void_rgb = 0x141418;

std::array<std::uint8_t, 3> channels_of(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

/// Lit from the north-west. The shades are few, so that most pictures fit a palette.
std::uint32_t shaded_rgb(const Chart& chart, std::int32_t column, std::int32_t row) {
    const Cell cell = chart.at(column, row);
    if (!cell.exists()) {
        return void_rgb;
    }
    // Heights go in tenths of a metre, so over a shorter run a gentle slope would show as terraces.
    const std::int32_t span = std::max(3 / chart.step, 1);
    const std::int32_t rise = chart.at(column + span, row + span).height - chart.at(column - span, row - span).height;
    const bool is_solid = chart.grid->terrain_of(cell).movement == Movement::none;
    const std::int32_t shade = std::clamp(rise * 3 / (4 * span * chart.step), -4, 3) - (is_solid ? 2 : 0);
    std::uint32_t rgb = 0;
    for (const std::uint8_t channel : channels_of(rgb_of(chart.grid->terrain_of(cell)))) {
        rgb = rgb << 8U | static_cast<std::uint32_t>(std::min(channel * (16 + shade) / 16, 255));
    }
    return rgb;
}

struct MapPicture {
    Rect canvas;
    std::vector<std::uint32_t> pixels;

    void fill(const Rect& area, std::uint32_t rgb) {
        const Rect part = overlap_of(area, canvas);
        for (std::int32_t y = part.y1; y <= part.y2; ++y) {
            for (std::int32_t x = part.x1; x <= part.x2; ++x) {
                pixels[static_cast<std::size_t>(y) * canvas.width() + x] = rgb;
            }
        }
    }
};

MapPicture paint_chart(const Chart& chart, std::int32_t zoom) {
    const auto zoomed = [&](const Rect& samples) {
        return Rect{samples.x1 * zoom, samples.y1 * zoom, (samples.x2 + 1) * zoom - 1, (samples.y2 + 1) * zoom - 1};
    };
    MapPicture picture{.canvas = zoomed({0, 0, chart.columns - 1, chart.rows - 1})};
    picture.pixels.resize(picture.canvas.area());
    for (std::int32_t row = 0; row < chart.rows; ++row) {
        for (std::int32_t column = 0; column < chart.columns; ++column) {
            picture.fill(zoomed({column, row, column, row}), shaded_rgb(chart, column, row));
        }
    }
    for (const Chart::Mark& mark : chart.marks) {
        const Rect area = zoomed(chart.samples_of(mark.area));
        if (mark.area.area() > 1) {
            trace_outline(area, picture.canvas,
                          [&](std::int32_t x, std::int32_t y) { picture.fill({x, y, x, y}, mark.color); });
            continue;
        }
        const std::int32_t grow = zoom < 3 ? 1 : 0;
        picture.fill({area.x1 - grow - 1, area.y1 - grow - 1, area.x2 + grow + 1, area.y2 + grow + 1}, void_rgb);
        picture.fill({area.x1 - grow, area.y1 - grow, area.x2 + grow, area.y2 + grow}, mark.color);
    }
    return picture;
}

Result<std::string> encode_png(const MapPicture& picture) {
    constexpr std::size_t largest_palette = 256;
    std::map<std::uint32_t, std::uint8_t> indices;
    std::vector<std::uint8_t> palette;
    const auto append = [](std::vector<std::uint8_t>& bytes, std::uint32_t rgb) {
        std::ranges::copy(channels_of(rgb), std::back_inserter(bytes));
    };
    for (const std::uint32_t rgb : picture.pixels) {
        if (indices.size() <= largest_palette && indices.try_emplace(rgb, indices.size()).second) {
            append(palette, rgb);
        }
    }
    const bool indexed = indices.size() <= largest_palette;
    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t rgb : picture.pixels) {
        indexed ? bytes.push_back(indices.at(rgb)) : append(bytes, rgb);
    }

    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.canvas.width()),
                    .height = static_cast<png_uint_32>(picture.canvas.height()),
                    .format = indexed ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
                    .colormap_entries = static_cast<png_uint_32>(indexed ? indices.size() : 0)};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&image, file.data(), &size, 0, bytes.data(), 0, palette.data()) == 0) {
        return fail(Code::unavailable, "libpng: {}", static_cast<const char*>(image.message));
    }
    file.resize(size);
    return file;
}

/// "glyph name, name" for each glyph in view.
std::string terrain_legend(const Chart& chart) {
    std::map<char, std::set<std::string_view>> names;
    for (const Cell cell : chart.samples) {
        if (cell.exists()) {
            names[chart.grid->terrain_of(cell).glyph].insert(chart.grid->terrain_of(cell).name);
        }
    }
    std::string text;
    for (const auto& [glyph, terrains] : names) {
        text += plain_text(fmt::format("{} {}", glyph, fmt::join(terrains, ", "))) + '\n';
    }
    return text;
}

} // namespace

std::string chart_as_text(const Chart& chart, bool color) {
    struct Letter {
        char glyph = ' ';
        std::uint32_t rgb = 0;
    };
    auto letters = to_vector<Letter>(chart.samples, [&](const Cell cell) {
        return cell.exists() ? Letter{chart.grid->terrain_of(cell).glyph, rgb_of(chart.grid->terrain_of(cell))}
                             : Letter{};
    });
    for (const Chart::Mark& mark : chart.marks) {
        trace_outline(
            chart.samples_of(mark.area), {0, 0, chart.columns - 1, chart.rows - 1},
            [&](std::int32_t x, std::int32_t y) { letters[y * chart.columns + x] = {mark.glyph, mark.color}; });
    }
    std::string text;
    for (std::int32_t row = 0; row < chart.rows; ++row) {
        std::optional<std::uint32_t> pen;
        for (const Letter& letter :
             std::span{letters}.subspan(static_cast<std::size_t>(row) * chart.columns, chart.columns)) {
            if (color && std::exchange(pen, letter.rgb) != letter.rgb) {
                text += fmt::format("\x1b[38;2;{}m", fmt::join(channels_of(letter.rgb), ";"));
            }
            text += letter.glyph;
        }
        text += color ? "\x1b[0m\n" : "\n";
    }
    return text + terrain_legend(chart);
}

Result<std::string> chart_as_png(const Chart& chart, std::int32_t zoom) {
    return encode_png(paint_chart(chart, zoom));
}

} // namespace wildkeep::cli
