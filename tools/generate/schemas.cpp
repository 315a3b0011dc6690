// JSON Schemas: of the protocol, of a scenario's steps, and of a language's file.
#include "generate/generate.hpp"
#include "wildkeep/catalog/language.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::generate {

namespace {

using Json = nlohmann::ordered_json;

/// On one line where that fits.
std::string laid_out(const Json& json, const std::string& indent = "") {
    constexpr std::size_t widest = 150;
    if (std::string line = json.dump(); !json.is_structured() || indent.size() + line.size() <= widest) {
        return line;
    }
    const std::string inner = indent + "  ";
    const std::string members = join(json.items(), ",\n", [&](const auto& member) {
        return inner + (json.is_object() ? Json(member.key()).dump() + ": " : "") + laid_out(member.value(), inner);
    });
    return fmt::format(fmt::runtime(json.is_object() ? "{{\n{}\n{}}}" : "[\n{}\n{}]"), members, indent);
}

void add_schema(Files& files, const std::string& name, std::string_view title, const Json& body) {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"$comment", "Written by tools/dev generate."},
                {"title", title}};
    schema.update(body);
    files[fmt::format("schemas/{}.schema.json", name)] = laid_out(schema) + '\n';
}

Json schema_of(const Model& model);

/// With a `tag`, that is a field too, whose value is the declared name.
Json object_schema(const Model& model, const std::string& tag = "", Json (*of_field)(const Model&) = schema_of) {
    Json schema{{"type", "object"}, {"required", Json::array()}, {"properties", Json::object()}};
    if (!tag.empty()) {
        schema["description"] = without_links(model.about.doc);
        schema["required"].push_back(tag);
        schema["properties"][tag] = {{"const", model.about.name}};
    }
    for (const Model& part : model.parts) {
        if (!part.field.optional) {
            schema["required"].push_back(part.name);
        }
        schema["properties"][std::string{part.name}] = of_field(part);
    }
    return schema;
}

Json type_schema(const Model& model) {
    switch (model.kind) {
    case Kind::boolean:
        return {{"type", "boolean"}};
    case Kind::number:
        return {{"type", "number"}};
    case Kind::text:
        return {{"type", "string"}};
    case Kind::choice:
        return {{"enum", model.choices}};
    case Kind::json:
        return Json::object();
    case Kind::props:
        return {{"type", "object"}, {"additionalProperties", {{"type", {"string", "number", "boolean"}}}}};
    case Kind::list:
        return {{"type", "array"}, {"items", schema_of(model.parts.front())}};
    case Kind::object:
        return object_schema(model);
    case Kind::event: {
        Json events;
        for (const Model& event : protocol::event_models()) {
            events["oneOf"].push_back(object_schema(event, "kind"));
        }
        return events;
    }
    default:
        return {{"type", "integer"}};
    }
}

Json schema_of(const Model& model) {
    Json schema = type_schema(model);
    const protocol::Field& field = model.field;
    const Json more{{"minimum", field.min ? Json(*field.min) : Json()},
                    {"maximum", field.max ? Json(*field.max) : Json()},
                    {"pattern", field.pattern},
                    {"description", without_links(field.doc)}};
    for (const auto& member : more.items()) {
        if (!member.value().is_null() && member.value() != "") {
            schema[member.key()] = member.value();
        }
    }
    return schema;
}

void add_protocol_schemas(Files& files) {
    std::vector<Model> messages = protocol::message_models();
    Model& reply = messages.back();
    const Model id = reply.parts.front();
    Json requests;
    for (protocol::OpModel op : protocol::op_models()) {
        op.request.parts.push_back(id);
        requests["oneOf"].push_back(object_schema(op.request, "op"));
        // A reply does not name its op, so it may have the fields of any.
        for (Model& part : op.reply.parts) {
            part.field.optional = true;
            part.field.doc = {};
            reply.parts.push_back(part);
        }
    }
    add_schema(files, "protocol/request", "request", requests);
    for (const Model& message : messages) {
        add_schema(files, fmt::format("protocol/{}", message.about.name), message.about.name,
                   object_schema(message, "type"));
    }
}

/// A scenario names things by their templates, and YAML may read such a name as a number.
Json step_field_schema(const Model& field) {
    const bool is_name = field.kind == Kind::entity || field.kind == Kind::item || field.kind == Kind::text ||
                         field.field.among == protocol::Among::choices;
    return is_name ? Json{{"type", {"string", "integer"}}} : schema_of(field);
}

/// The steps that are not ops are written by hand in the same file.
void add_scenario_steps(Files& files) {
    const std::string path = "schemas/scenario.schema.json";
    Json schema = Json::parse(read_file(path));
    Json& bare_words = schema["properties"]["steps"]["items"]["anyOf"][0]["enum"] = {"restart", "reload"};
    for (protocol::OpModel op : protocol::op_models()) {
        if (!is_scenario_step(op)) {
            continue;
        }
        std::erase_if(op.request.parts, protocol::is_implied_in_scenarios);
        Json table = object_schema(op.request, "", step_field_schema);
        table["additionalProperties"] = false;
        Json forms = Json::array({table});
        if (const Model* main = main_field(op.request)) {
            forms.push_back(step_field_schema(*main));
        }
        if (table["required"].empty()) {
            forms.push_back({{"type", "null"}});
            bare_words.push_back(op.request.about.name);
        }
        schema["definitions"]["step"]["properties"][std::string{op.request.about.name}] = {{"anyOf", forms}};
    }
    files[path] = laid_out(schema) + '\n';
}

void add_phrases_schema(Files& files) {
    Json schema{{"description", "What the server says, in one language. Each key's description is its English."},
                {"type", "object"},
                {"patternProperties", {{"^(\\$schema|x-.*)$", Json::object()}}},
                {"additionalProperties", false}};
    for (const Phrase& phrase : all_phrases()) {
        schema["properties"][std::string{phrase.key}] = {{"description", phrase.english}, {"type", "string"}};
    }
    add_schema(files, "messages", "Messages", schema);
}

} // namespace

void add_schemas(Files& files) {
    add_protocol_schemas(files);
    add_scenario_steps(files);
    add_phrases_schema(files);
}

} // namespace wildkeep::generate
