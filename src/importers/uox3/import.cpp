#include "importers/conversion/native_keys.hpp"
#include "importers/uox3/spawns.hpp"
#include "importers/uox3/templates.hpp"

namespace wildkeep::importers {

Import import_uox3(const std::filesystem::path& source, const ConversionOptions& how) {
    const std::filesystem::path dfndata = find_path(source, {"dfndata", "data/dfndata"}).value_or(source);
    if (!find_path(dfndata, {"spawn", "npc"})) {
        return refusal(source, "no UOX3 data is here: name dfndata, with its spawn and npc folders, the folder that "
                               "holds it, or a UOX3 checkout");
    }
    Conversion conversion{.name = "UOX3 world", .options = how};
    conversion.begin("reading the definition files");
    const uox3::Dfn dfn = uox3::read_dfn(dfndata, conversion);
    if (dfn.regions.in_order().empty() && dfn.npcs.in_order().empty()) {
        return refusal(dfndata, "no .dfn file here defines a region or an NPC", std::move(conversion.report));
    }

    uox3::ItemConverter item_converter{dfn, conversion};
    conversion.begin("converting loot and NPCs");
    item_converter.write_essentials();
    const uox3::NpcAliases aliases = uox3::write_mobiles(dfn, item_converter, conversion);
    conversion.begin("converting lists and regions");
    uox3::write_spawns(dfn, aliases, item_converter, conversion);
    conversion.begin("converting items");
    item_converter.write_items();
    add_native_keys(conversion, Server::uox3);
    conversion.notes.emplace_back("Of a [CREATURE], only MOVEMENT is read. Skills, titles, hues, weights and stats "
                                  "other than health, damage and armour are kept as props, and have no effect.");
    conversion.notes.emplace_back("The era is TOL. Tags of NPCs and items that have no key here are kept as the props "
                                  "uox3.TAG; UOX3's scripts, shops and AI are not converted.");
    return finish(std::move(conversion));
}

} // namespace wildkeep::importers
