// The declarations as data, for what reads them at run time: scenarios, and the generator of schemas and SDKs.
#pragma once

#include "wildkeep/protocol/declaration.hpp"

namespace wildkeep::protocol {

/// A type, or a field with its type.
struct Model {
    enum class Kind : std::uint8_t {
        boolean,
        integer,
        number,
        text,
        choice,
        entity,
        item,
        props,
        list,
        object,
        event,
        json
    };

    Kind kind = Kind::object;
    std::string_view name; ///< Of a field.
    Field field;
    bool is_signed = false; ///< In binary frames.
    Declaration about;      ///< Of an object.
    std::vector<std::string_view> choices;
    std::vector<Model> parts; ///< An object's fields, or a list's one element.
};

struct OpModel {
    Model request;
    Model reply;
    bool is_action = false;
};

const std::vector<OpModel>& op_models();
std::vector<Model> event_models();
std::vector<Model> panel_models();

/// Of all that the server sends, replies last.
std::vector<Model> message_models();

/// A scenario's container is always the nearest, and its offer the latest.
bool is_implied_in_scenarios(const Model& field);

/// The field that a scenario's step gives when its value is no table, as in `pickup: apple`. May be null.
const Model* main_field(const Model& request);

/// Whether a scenario can use the op as a step: every action, and a typed command.
bool is_scenario_step(const OpModel& op);

} // namespace wildkeep::protocol
