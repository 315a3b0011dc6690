#include "commands/naming.hpp"

namespace wildkeep::commands {

namespace {

constexpr Length look_range = 12 * metre;

bool answers_to(std::string_view name, std::string_view wanted) {
    return lower_case(name).contains(lower_case(wanted));
}

} // namespace

std::vector<const Body*> in_sight(const Call& call) {
    const Character& self = call.character();
    const Ground ground = call.world.ground(self.place.space);
    std::vector<const Body*> bodies = call.world.entities.near(self.place, look_range);
    std::erase_if(bodies, [&](const Body* body) {
        return body == &self || body->place.level != self.place.level || !may_see(call.world, self, *body) ||
               !line_of_sight(ground, self.place.level, self.place.position, body->place.position);
    });
    return bodies;
}

Result<EntityId> nearest_called(const Call& call, EntityKind kind, std::string_view wanted) {
    for (const Body* body : in_sight(call)) {
        if (body->kind == kind && answers_to(display_name(call.world, *body), wanted)) {
            return body->id;
        }
    }
    return refuse(*call.world.catalog, Code::not_found, "sees_none", wanted);
}

Result<NamedStack> stack_called(const Call& call, const std::vector<Stack>& stacks, bool carried) {
    const Catalog& catalog = *call.world.catalog;
    const bool counted = call.arguments.has(1) && parse_integer(call.arguments.word(0));
    NamedStack named;
    if (counted) {
        const Result<std::int64_t> quantity = call.arguments.integer(0, 1, max_quantity);
        if (!quantity) {
            return std::unexpected{quantity.error()};
        }
        named.quantity = static_cast<std::int32_t>(*quantity);
    }
    const std::string_view wanted = call.arguments.rest(counted ? 1 : 0);
    // A whole name wins over a template's id, and that over a part of a name, so that "key" is not the "key ring".
    int best = 0;
    for (const Stack* stack : usable(catalog, stacks)) {
        const std::string_view name = item_name(catalog, *stack);
        const int fit = lower_case(name) == lower_case(wanted) ? 3
                        : stack->item.text() == wanted         ? 2
                                                               : int{answers_to(name, wanted)};
        if (fit > best) {
            best = fit;
            named.id = stack->id;
        }
    }
    if (named.id == ItemId::none) {
        return carried ? refuse(catalog, Code::not_found, "carries_none", wanted)
                       : refuse(catalog, Code::not_found, "sees_none", wanted);
    }
    return named;
}

} // namespace wildkeep::commands
