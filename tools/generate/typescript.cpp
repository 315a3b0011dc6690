// The TypeScript SDK's types, and its reader of binary events.
#include "generate/sdk.hpp"
#include "wildkeep/core/tick.hpp"

namespace wildkeep::generate {

namespace {

std::string comment(std::string_view indent, std::string_view doc) {
    return doc.empty() ? "" : fmt::format("{}/** {} */\n", indent, without_links(doc));
}

/// Gathers an interface for each named type that it is asked about.
class Interfaces {
public:
    std::string type_of(const Model& model) {
        switch (model.kind) {
        case Kind::boolean:
            return "boolean";
        case Kind::text:
            return "string";
        case Kind::choice:
            return quoted_names(model.choices, " | ");
        case Kind::entity:
            return "EntityId";
        case Kind::json:
            return "unknown";
        case Kind::props:
            return "Props";
        case Kind::list:
            return type_of(model.parts.front()) + "[]";
        case Kind::event:
            return "FrameEvent";
        case Kind::object:
            return model.about.type.empty() ? inline_type(model)
                                            : declare(model, std::string{model.about.type}, "type");
        default:
            return "number";
        }
    }

    std::string declare(const Model& model, const std::string& name, std::string_view tag) {
        std::string body = model.about.name.empty() ? "" : fmt::format("  {}: \"{}\";\n", tag, model.about.name);
        for (const Model& part : model.parts) {
            body += fmt::format("{}  {};\n", comment("  ", part.field.doc), member(part));
        }
        declared_[name] = fmt::format("{}export interface {} {{\n{}}}\n", comment("", model.about.doc), name, body);
        return name;
    }

    [[nodiscard]] std::string text() const {
        return join(declared_, "\n", [](const auto& entry) { return entry.second; });
    }

private:
    std::string member(const Model& part) {
        return fmt::format("{}{}: {}", part.name, part.field.optional ? "?" : "", type_of(part));
    }

    std::string inline_type(const Model& model) {
        return fmt::format("{{ {} }}", join(model.parts, "; ", [&](const Model& part) { return member(part); }));
    }

    std::map<std::string, std::string> declared_;
};

std::string types_file() {
    Interfaces interfaces;
    const std::string ops = join(protocol::op_models(), "", [&](const protocol::OpModel& op) {
        return fmt::format("{}  {}: {{ fields: {}; reply: {} }};\n", comment("  ", op.request.about.doc),
                           op.request.about.name,
                           op.request.parts.empty() ? "Record<string, never>" : interfaces.type_of(op.request),
                           op.reply.parts.empty() ? "object" : interfaces.type_of(op.reply));
    });
    const std::string events = join(protocol::event_models(), " | ", [&](const Model& event) {
        return interfaces.declare(event, event_type(event), "kind");
    });
    const std::string messages =
        join(protocol::message_models(), " | ", [&](const Model& message) { return interfaces.type_of(message); });
    return fmt::format(R"({}
export const PROTOCOL_VERSION = {};
export const TICK_RATE = {};

export type EntityId = number;
export type Props = Record<string, number | boolean | string>;

/** Each op, with its request's fields and its reply's. */
export interface Ops {{
{}}}

export type FrameEvent = {};

/** What the server sends unasked. */
export type News = Exclude<{}, ReplyHeader>;

{})",
                       sdk_heading, protocol::version, ticks_per_second, ops, events, messages, interfaces.text());
}

constexpr BinarySyntax typescript_syntax{.text = "bytes.text()",
                                         .boolean = "bytes.byte() !== 0",
                                         .choice = "bytes.choice([{}])",
                                         .signed_number = "bytes.int()",
                                         .unsigned_number = "bytes.uint()",
                                         .metres = "metres({})",
                                         .radians = "{} / UNITS_PER_RADIAN"};

std::string event_case(const Model& event) {
    if (event.about.binary_code == 0) {
        return {};
    }
    std::string reads;
    std::string members;
    for (std::string_view previous; const Model& field : event.parts) {
        reads += fmt::format("      const {} = {};\n", field.name,
                             reading_of(field, std::exchange(previous, field.name), typescript_syntax));
        members +=
            fmt::format(fmt::runtime(field.field.optional ? ", ...({0} ? {{ {0} }} : {{}})" : ", {0}"), field.name);
    }
    return fmt::format("    case {}: {{\n{}      return {{ kind: \"{}\"{} }};\n    }}\n", event.about.binary_code,
                       reads, event.about.name, members);
}

std::string events_file() {
    return fmt::format(R"({}
import type {{ Bytes }} from "../bytes.js";
import {{ metres, UNITS_PER_RADIAN }} from "../units.js";
import type {{ FrameEvent }} from "./types.js";

export const ENTITY_KINDS = [{}] as const;

export function readEvent(bytes: Bytes): FrameEvent {{
  switch (bytes.byte()) {{
    case 0:
      return bytes.object() as FrameEvent;
{}    default:
      throw new Error("An event has an unknown form.");
  }}
}}
)",
                       sdk_heading, quoted_names(enum_names<EntityKind>, ", "),
                       join(protocol::event_models(), "", event_case));
}

} // namespace

void add_typescript(Files& files) {
    files["tools/web/sdk/src/generated/types.ts"] = types_file();
    files["tools/web/sdk/src/generated/binary.ts"] = events_file();
}

} // namespace wildkeep::generate
