// The pictures under sprites/, and the descriptions that make sheets of them.
#include "content/assets/sprite_sheet.hpp"
#include "content/decoders.hpp"
#include "wildkeep/document/text_file.hpp"

namespace wildkeep::content {

namespace {

constexpr std::size_t max_sprite_size = mebibyte;

/// A sprite may be for something that is yet to be defined, so only a near miss is worth a warning.
void check_subject(const Loading& loading, std::string_view name, const Report& report) {
    const std::string_view kind = name.substr(0, name.find('.'));
    const std::string_view id = name.substr(name.find('.') + 1);
    for (const auto& [prefix, names] : {std::pair{"item", &loading.items}, std::pair{"mobile", &loading.mobiles},
                                        std::pair{"terrain", &loading.terrains}}) {
        if (kind != prefix || names->contains(ContentId::find(id)) || names->in_doubt(id)) {
            continue;
        }
        if (const std::string advice = names->suggestion(id); !advice.empty()) {
            report.warning(1, "this sprite is for no {}{}", kind, advice);
        }
    }
}

std::optional<Sprite> decode_sprite(const std::string& bytes, const Report& report) {
    if (lower_case(report.file()).ends_with(".png")) {
        if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
            return Sprite{.media_type = "image/png", .bytes = bytes};
        }
        report.error(1, "the file is not a PNG image");
        return std::nullopt;
    }
    // An SVG file declares its own encoding, so it is served as it is.
    if (readable_text(bytes).contains("<svg")) {
        return Sprite{.media_type = "image/svg+xml", .bytes = bytes};
    }
    report.error(1, "the file is not an SVG image, or it is UTF-16 with no byte order mark");
    return std::nullopt;
}

void read_picture(Loading& loading, const std::string& bytes, const Report& report) {
    const std::string_view name = stem_of(report.file());
    if (const std::string problem = id_problem(name); !problem.empty()) {
        report.error(1, "a sprite's name {}", problem);
    } else if (bytes.size() > max_sprite_size) {
        report.error(1, "the sprite is larger than the limit of {} MiB", max_sprite_size / mebibyte);
    } else if (std::optional<Sprite> sprite = decode_sprite(bytes, report)) {
        check_subject(loading, name, report);
        const auto [first, is_new] = loading.sprite_files.emplace(name, report.file());
        if (!is_new) {
            report.error(1, "duplicate sprite {}; it is also defined by {}", in_quotes(name), first->second);
        }
        loading.catalog.sprites.emplace(name, std::move(*sprite));
    }
}

/// Kept beside the pictures as "NAME/sheet", which no picture can be called.
void read_description(Loading& loading, const Node& root, const Report& report, bool has_picture) {
    const std::string_view name = stem_of(report.file());
    const auto picture = loading.catalog.sprites.find(name);
    std::optional<tiled::ImageSize> size;
    if (!has_picture) {
        report.error(1, "this describes a sheet, but there is no {0}.png or {0}.svg", name);
    } else if (picture != loading.catalog.sprites.end()) {
        size = picture_size(picture->second.bytes);
        if (!size) {
            report.error(1, "cannot tell the size of the picture {}; an SVG needs a width and a height in pixels",
                         in_quotes(name));
        }
    }
    Sprite sheet{.media_type = "application/json", .bytes = read_sprite_sheet(Value{root, report}, size)};
    if (!loading.catalog.sprites.emplace(fmt::format("{}/sheet", name), std::move(sheet)).second) {
        report.error(1, "another file describes the sheet {} too; keep one of them", in_quotes(name));
    }
}

} // namespace

void read_sprites(Loading& loading, const std::vector<const SourceFiles::value_type*>& files,
                  Diagnostics& diagnostics) {
    std::set<std::string_view> pictures;
    for (const auto* file : files) {
        if (!format_of(file->first)) {
            read_picture(loading, file->second, Report{file->first, diagnostics});
            pictures.insert(stem_of(file->first));
        }
    }
    for (const auto* file : files) {
        const Report report{file->first, diagnostics};
        std::optional<Node> root = format_of(file->first) ? parse_document(file->second, report) : std::nullopt;
        if (root && describes_sheet(*root)) {
            drop_foreign_keys(*root);
            read_description(loading, *root, report, pictures.contains(stem_of(file->first)));
        } else if (root) {
            report.warning(1, R"(not loaded: the description of a sheet has "frame_width" and "frame_height")");
        }
    }
}

} // namespace wildkeep::content
