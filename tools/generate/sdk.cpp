#include "generate/sdk.hpp"

namespace wildkeep::generate {

std::string pascal_case(std::string_view name) {
    std::string joined;
    for (char previous = '_'; const char letter : name) {
        if (letter != '_') {
            joined += previous == '_' ? static_cast<char>(std::toupper(letter)) : letter;
        }
        previous = letter;
    }
    return joined;
}

std::string event_type(const Model& event) {
    return pascal_case(event.about.name) + "Event";
}

std::string reading_of(const Model& field, std::string_view previous, const BinarySyntax& syntax) {
    if (field.kind == Kind::text || field.kind == Kind::boolean) {
        return std::string{field.kind == Kind::text ? syntax.text : syntax.boolean};
    }
    if (field.kind == Kind::choice) {
        return fmt::format(fmt::runtime(syntax.choice), quoted_names(field.choices, ", "));
    }
    const std::string_view number = field.is_signed ? syntax.signed_number : syntax.unsigned_number;
    switch (field.field.unit) {
    case protocol::Unit::plain:
        return std::string{number};
    case protocol::Unit::metres:
        return fmt::format(fmt::runtime(syntax.metres), number);
    case protocol::Unit::radians:
        return fmt::format(fmt::runtime(syntax.radians), number);
    case protocol::Unit::later_tick:
        return fmt::format("{} + {}", previous, number);
    default:
        throw std::runtime_error{fmt::format("the field {} has a unit that binary events cannot carry", field.name)};
    }
}

} // namespace wildkeep::generate
