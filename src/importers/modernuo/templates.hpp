// The templates that spawners' entries stand for: another world's, the treasure chests, or placeholders.
#pragma once

#include "importers/conversion/conversion.hpp"
#include "importers/modernuo/spawners.hpp"

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace wildkeep::importers::modernuo {

struct Template {
    enum class Kind : std::uint8_t { creature, item, chest };
    Kind kind = Kind::creature;
    std::string id;
};

class TemplateResolver {
public:
    explicit TemplateResolver(Conversion& conversion) : conversion_(&conversion) {}

    /// Copies the templates of a world. Gives what is wrong with it, if it does not load.
    document::Diagnostics borrow_from(const std::filesystem::path& world);

    /// Writes the template, if there is none yet.
    const Template& template_for(const Entry& entry);

    /// Adds the chests, the currency if there is none, and a note on placeholders.
    void finish();

private:
    Template placeholder_for(const Entry& entry);

    Conversion* conversion_;
    std::shared_ptr<const Catalog> borrowed_ = std::make_shared<Catalog>();
    std::map<std::string, Template> by_name_; ///< By bare name.
    std::string placeholder_mobiles_;
    std::string placeholder_items_;
    int placeholders_ = 0;
};

/// Leaves out the items and tables that the world has already, so that its own are used.
void write_chests(Conversion& conversion, const std::function<bool(const std::string& id)>& has_item,
                  const Definitions<LootTable>& tables);

} // namespace wildkeep::importers::modernuo
