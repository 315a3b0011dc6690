#include "wildkeep/protocol/model.hpp"

#include "protocol/decode.hpp"
#include "wildkeep/protocol/frame.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/protocol/panels.hpp"
#include "wildkeep/protocol/parts.hpp"
#include "wildkeep/protocol/request.hpp"
#include "wildkeep/protocol/terrain.hpp"

namespace wildkeep::protocol {

namespace {

using Kind = Model::Kind;
namespace mp = boost::mp11;

using PanelMessage = std::variant<DialogueMessage, JournalMessage, ShopMessage, RecipesMessage, BankMessage, BagMessage,
                                  TradeMessage, ChannelsMessage>;

template <typename T>
Model model_of(Field field = {});

/// Adds a field, or with no name those of its own. It is no template, so that it is compiled once.
void add_field(Model& object, std::string_view name, Model model) {
    model.name = name;
    if (!name.empty()) {
        object.parts.push_back(std::move(model));
        return;
    }
    for (Model& part : model.parts) {
        part.field.optional = part.field.optional || model.field.optional;
        object.parts.push_back(std::move(part));
    }
}

template <typename T>
Model object_model(const Field& field) {
    Model object{.field = field};
    if constexpr (requires { Declared<T>::about; }) {
        object.about = Declared<T>::about;
    }
    T blank{};
    for_each_field(blank, [&]<typename Value>(std::string_view name, const Value& /*value*/, const Field& own) {
        add_field(object, name, model_of<Value>(own));
    });
    return object;
}

template <typename T>
Model model_of(Field field) {
    if constexpr (is_a<T, std::optional> || is_a<T, EncodedFields>) {
        field.optional = true;
        return model_of<mp::mp_first<T>>(field);
    } else if constexpr (std::same_as<T, bool>) {
        return {.kind = Kind::boolean, .field = field};
    } else if constexpr (std::same_as<T, Yaw>) {
        field.unit = Unit::radians;
        return {.kind = Kind::number, .field = field, .is_signed = true};
    } else if constexpr (std::is_arithmetic_v<T>) {
        const bool is_whole = std::is_integral_v<T> && field.unit == Unit::plain;
        return {.kind = is_whole ? Kind::integer : Kind::number, .field = field, .is_signed = std::is_signed_v<T>};
    } else if constexpr (std::same_as<T, Tick> || std::same_as<T, Ticks>) {
        return {.kind = Kind::integer, .field = field};
    } else if constexpr (NamedEnum<T>) {
        return {.kind = Kind::choice, .field = field, .choices = {enum_names<T>.begin(), enum_names<T>.end()}};
    } else if constexpr (std::is_enum_v<T>) {
        std::tie(field.min, field.max) = bounds_of<T>(field);
        const Kind kind = std::same_as<T, EntityId> ? Kind::entity
                          : std::same_as<T, ItemId> ? Kind::item
                                                    : Kind::integer;
        return {.kind = kind, .field = field};
    } else if constexpr (std::convertible_to<T, std::string_view> || std::same_as<T, ContentId>) {
        return {.kind = Kind::text, .field = field};
    } else if constexpr (std::same_as<T, Props> || std::same_as<T, event::InFrames>) {
        return {.kind = std::same_as<T, Props> ? Kind::props : Kind::event, .field = field};
    } else if constexpr (std::same_as<T, JsonText>) {
        return {.kind = Kind::json, .field = field};
    } else if constexpr (std::same_as<T, RunLengths>) {
        return {.kind = Kind::list, .field = field, .parts = {model_of<std::int32_t>({.unit = field.unit})}};
    } else if constexpr (is_a<T, EncodedList>) {
        return {.kind = Kind::list, .field = field, .parts = {model_of<mp::mp_first<T>>()}};
    } else if constexpr (std::ranges::range<T>) {
        return {.kind = Kind::list, .field = field, .parts = {model_of<std::ranges::range_value_t<T>>()}};
    } else {
        return object_model<T>(field);
    }
}

template <typename... Types>
std::vector<Model> models_of(std::type_identity<std::variant<Types...>> /*list*/) {
    return {model_of<Types>()...};
}

template <typename... Ops>
std::vector<OpModel> op_models_of(std::type_identity<std::variant<Ops...>> /*list*/) {
    return {{model_of<Ops>(), model_of<ReplyTo<Ops>>(), mp::mp_contains<action::FromClient, Ops>::value}...};
}

} // namespace

const std::vector<OpModel>& op_models() {
    static const std::vector<OpModel> ops = op_models_of(std::type_identity<ClientOp>{});
    return ops;
}

std::vector<Model> event_models() {
    return models_of(std::type_identity<event::InFrames>{});
}

std::vector<Model> panel_models() {
    return models_of(std::type_identity<PanelMessage>{});
}

std::vector<Model> message_models() {
    using First = std::variant<Frame, SpaceMessage, TerrainMessage, DoorMessage, ContainerMessage, StorageMessage>;
    using Last = std::variant<CustomMessage, TextMessage, PartMessage, ReplyHeader>;
    return models_of(std::type_identity<mp::mp_append<First, PanelMessage, Last>>{});
}

bool is_implied_in_scenarios(const Model& field) {
    return field.field.among == Among::containers || field.field.among == Among::offers;
}

const Model* main_field(const Model& request) {
    const auto first = std::ranges::find_if_not(request.parts, is_implied_in_scenarios);
    return first != request.parts.end() && first->kind != Kind::number ? &*first : nullptr;
}

bool is_scenario_step(const OpModel& op) {
    return op.is_action || op.request.about.name == Command::about.name;
}

} // namespace wildkeep::protocol
