// The C# SDK's types with their JSON readers, its reader of binary events, and a session's requests and events.
#include "generate/sdk.hpp"
#include "wildkeep/core/tick.hpp"

#include <regex>
#include <set>

namespace wildkeep::generate {

namespace {

using NameSet = std::set<std::string_view>;

/// A type with no name of its own is called after its owner and field. This gives better names to some of those, and
/// to types whose names Unity, Godot or .NET have taken.
std::string csharp_name(const std::string& name) {
    static const std::map<std::string_view, std::string_view> better{
        {"AreaEventShape", "AreaShape"},
        {"CharacterSheetClass", "CharacterClass"},
        {"CharacterSheetStats", "CharacterStat"},
        {"ChoiceMark", "QuestMarkKind"},
        {"ChunkBlocked", "CellPosition"},
        {"ChunkStairs", "CellPosition"},
        {"DoorMessageState", "DoorState"},
        {"EntityEquipment", "WornItem"},
        {"EntityState", "Entity"},
        {"PartyInvitations", "PartyInvitation"},
        {"PartyMembers", "PartyMember"},
        {"QuestMarkMark", "QuestMarkKind"},
        {"RefusalCode", "ErrorCode"},
        {"ReplyHeaderError", "Refusal"},
        {"Resource", "ResourceState"},
        {"Sky", "SkyReport"},
        {"SkyReportSeason", "Season"},
        {"SkyReportTime", "TimeOfDay"},
        {"SkyReportWeather", "Weather"},
        {"Space", "SpaceMessage"},
        {"SpaceMessageEntrance", "Place"},
        {"SpaceMessageKind", "SpaceKind"},
        {"Span", "TextSpan"},
        {"Stack", "ItemStack"},
        {"TerrainKindMovement", "TerrainMovement"},
        {"TextMessageChannel", "MessageChannel"},
        {"TextMessageClosing", "Closing"},
        {"WelcomeRole", "Role"},
    };
    const auto found = better.find(name);
    return found == better.end() ? name : std::string{found->second};
}

/// These are values, so that movement allocates nothing.
bool is_struct(std::string_view type) {
    return NameSet{"EntityUpdate", "OwnMotion", "Place", "CellPosition"}.contains(type);
}

/// Ticks and ids are unsigned in the model. It does not say which signed numbers have 64 bits, so they are named here.
bool is_long(const Model& integer) {
    return !integer.is_signed || NameSet{"experience", "level_from", "next_level_at"}.contains(integer.name);
}

/// A list that is left out is empty, except where a frame leaves it out to say that it has not changed.
bool is_null_when_unchanged(std::string_view owner, const Model& list) {
    return owner == "Frame" && !NameSet{"leave", "enter", "update", "events"}.contains(list.name);
}

std::string parameter_name(std::string_view field) {
    std::string name = pascal_case(field);
    name.front() = field.front();
    const NameSet keywords{"base", "class", "event", "in", "lock", "object", "out", "params", "ref", "string"};
    return keywords.contains(name) ? "@" + name : name;
}

std::string summary(std::string_view indent, std::string_view doc) {
    std::string text = without_links(doc);
    for (const auto& [pattern, xml] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {"`([^`]*)`", "<c>$1</c>"}}) {
        text = std::regex_replace(text, std::regex{pattern}, xml);
    }
    return doc.empty() ? "" : fmt::format("{}/// <summary>{}</summary>\n", indent, text);
}

std::string csharp_file(std::string_view usings, std::string_view body) {
    return fmt::format("{}\n{}namespace Wildkeep\n{{\n{}}}\n", sdk_heading, usings, body);
}

struct CSharpType {
    std::string name;
    std::string from_json; ///< An expression that makes one from the JsonReader `json`.
    bool is_value = true;  ///< It needs a `?` to be null.

    [[nodiscard]] std::string nullable() const { return is_value ? name + "?" : name; }
};

/// Gathers a class, a struct or an enum for each type that it is asked about.
class CSharpTypes {
public:
    /// `fallback` names it if it has no name of its own.
    CSharpType type_of(const Model& model, const std::string& fallback) {
        switch (model.kind) {
        case Kind::boolean:
            return {"bool", "json.ReadBool()"};
        case Kind::integer:
            return is_long(model) ? CSharpType{"long", "json.ReadLong()"} : CSharpType{"int", "json.ReadInt()"};
        case Kind::number:
            return {"double", "json.ReadDouble()"};
        case Kind::text:
            return {"string", "json.ReadString()", false};
        case Kind::choice:
            return declare_enum(model, csharp_name(fallback));
        case Kind::entity:
            return declare_id("EntityId", "Names a player, an NPC, a drop or a resource node. 0 is nobody.");
        case Kind::item:
            return declare_id("ItemId", "Names a stack of items.");
        case Kind::props:
        case Kind::json:
            return {"JsonValue", "json.ReadValue()", false};
        case Kind::event:
            return {"FrameEvent", "FrameEvent.AnyFromJson(json)", false};
        case Kind::list: {
            const CSharpType element = type_of(model.parts.front(), fallback);
            const std::string read = std::regex_replace(element.from_json, std::regex{R"(\bjson\b)"}, "item");
            return {fmt::format("IReadOnlyList<{}>", element.name), fmt::format("json.ReadList(item => {})", read),
                    false};
        }
        case Kind::object:
            break;
        }
        return declare(model, model.about.type.empty() ? fallback : std::string{model.about.type}, "");
    }

    CSharpType declare(const Model& model, const std::string& given_name, std::string_view base) {
        const std::string name = csharp_name(given_name);
        std::string properties;
        std::string cases;
        for (const Model& part : model.parts) {
            const std::string member = pascal_case(part.name);
            const CSharpType type = type_of(part, name + member);
            properties += summary("        ", part.field.doc) + property(name, part, type);
            cases +=
                fmt::format("                    case \"{}\": {} = {}; break;\n", part.name, member, type.from_json);
        }
        add(name,
            fmt::format(R"({0}    public {1} {2}{3}
    {{
{4}
        internal static {2} FromJson(JsonReader json)
        {{
            var made = new {2}();
            made.Merge(json);
            return made;
        }}

        internal void Merge(JsonReader json)
        {{
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {{
                switch (name)
                {{
{5}                    default: json.Skip(); break;
                }}
            }}
        }}
{6}    }}
)",
                        summary("    ", model.about.doc), is_struct(name) ? "partial struct" : "sealed partial class",
                        name, base.empty() ? "" : fmt::format(" : {}", base), properties, cases,
                        name == "Frame" ? clear_method(model) : ""));
        return {name, name + ".FromJson(json)", is_struct(name)};
    }

    [[nodiscard]] std::string text() const {
        const auto second = [](const auto& entry) { return entry.second; };
        return fmt::format("{}\n    /// <summary>Each enum's names on the wire, without its <c>Unknown</c>.</summary>\n"
                           "    internal static class WireNames\n    {{\n{}    }}\n",
                           join(declared_, "\n", second), join(wire_names_, "", second));
    }

private:
    /// Empties the optional fields, so that one object serves for every binary frame.
    static std::string clear_method(const Model& model) {
        const std::string statements = join(model.parts, "", [](const Model& part) {
            const std::string_view absent = part.kind == Kind::boolean ? "false" : "null";
            return part.field.optional ? fmt::format("            {} = {};\n", pascal_case(part.name), absent) : "";
        });
        return fmt::format("\n        internal void Clear()\n        {{\n{}        }}\n", statements);
    }

    static std::string property(std::string_view owner, const Model& part, const CSharpType& type) {
        std::string initial;
        if (part.kind == Kind::list && !is_null_when_unchanged(owner, part)) {
            initial = fmt::format(" = Array.Empty{}();", type.name.substr(type.name.find('<')));
        } else if (type.name == "JsonValue") {
            initial = " = JsonValue.Null;";
        }
        const bool may_be_null = part.field.optional && part.kind != Kind::boolean;
        return fmt::format("        public {} {} {{ get; internal set; }}{}\n",
                           may_be_null ? type.nullable() : type.name, pascal_case(part.name), initial);
    }

    CSharpType declare_enum(const Model& model, const std::string& name) {
        std::string values = join(model.choices, "", [](std::string_view choice) {
            return fmt::format("        {},\n", pascal_case(choice));
        });
        if (name == "ErrorCode") {
            values +=
                summary("        ", "The SDK's own: no reply can come. The request may or may not have been applied.");
            values += "        Disconnected,\n";
        }
        add(name, fmt::format("    public enum {}\n    {{\n{}        Unknown,\n{}    }}\n", name,
                              summary("        ", "A value that is newer than this SDK."), values));
        wire_names_[name] = fmt::format("        internal static readonly string[] {} = {{ {} }};\n", name,
                                        quoted_names(model.choices, ", "));
        return {name, fmt::format("({0})Choices.Read(WireNames.{0}, json.ReadString())", name)};
    }

    CSharpType declare_id(const std::string& name, std::string_view doc) {
        add(name, fmt::format(R"({1}    public struct {0} : IEquatable<{0}>
    {{
        public {0}(long value) {{ Value = value; }}

        public long Value {{ get; }}

        public static bool operator ==({0} left, {0} right) => left.Value == right.Value;
        public static bool operator !=({0} left, {0} right) => left.Value != right.Value;
        public static implicit operator JsonValue({0} id) => id.Value;
        public bool Equals({0} other) => Value == other.Value;
        public override bool Equals(object other) => other is {0} && Equals(({0})other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString();
    }}
)",
                              name, summary("    ", doc)));
        return {name, fmt::format("new {}(json.ReadLong())", name)};
    }

    void add(const std::string& name, const std::string& text) {
        if (declared_.try_emplace(name, text).first->second != text) {
            throw std::runtime_error{fmt::format("two C# types would be called {}; rename one in csharp_name", name)};
        }
    }

    std::map<std::string, std::string> declared_;
    std::map<std::string, std::string> wire_names_;
};

/// A statement that puts a parameter into the request's `fields`.
std::string argument_statement(const Model& field, const CSharpType& type) {
    const std::string name = parameter_name(field.name);
    const std::string plain_name = name.substr(name.starts_with('@') ? 1 : 0);
    std::string value = field.field.optional && type.is_value ? name + ".Value" : name;
    if (field.kind == Kind::list || field.kind == Kind::object) {
        throw std::runtime_error{fmt::format("the C# SDK cannot yet send a field like {}", field.name)};
    }
    if (field.kind == Kind::choice) {
        value = fmt::format("Choices.Name(WireNames.{}, (int){}, \"{}\")", type.name, value, plain_name);
    } else if (!field.field.optional && !type.is_value) {
        value = fmt::format("{} ?? throw new ArgumentNullException(\"{}\")", name, plain_name);
    }
    return fmt::format("            {}fields[\"{}\"] = {};\n",
                       field.field.optional ? fmt::format("if ({} != null) ", name) : "", field.name, value);
}

std::string request_method(CSharpTypes& types, const protocol::OpModel& op) {
    const std::string name = pascal_case(op.request.about.name);
    const auto is_optional = [](const Model& field) { return field.field.optional; };
    const bool enters = op.reply.about.type == "Welcome";
    std::vector<Model> fields;
    std::ranges::remove_copy_if(op.request.parts, std::back_inserter(fields), is_optional);
    // What is optional on entering holds for every later resume too, so it comes from the session's options.
    if (!enters) {
        std::ranges::copy_if(op.request.parts, std::back_inserter(fields), is_optional);
    }

    std::string statements;
    const std::string parameters = join(fields, ", ", [&](const Model& field) {
        const CSharpType type = types.type_of(field, name + pascal_case(field.name));
        statements += argument_statement(field, type);
        return field.field.optional ? fmt::format("{} {} = null", type.nullable(), parameter_name(field.name))
                                    : fmt::format("{} {}", type.name, parameter_name(field.name));
    });

    std::string task = "Task";
    std::string call = fmt::format("Request(\"{}\", fields, json => true)", op.request.about.name);
    if (!op.reply.parts.empty()) {
        const std::string reply = types.type_of(op.reply, name + "Reply").name;
        task = fmt::format("Task<{}>", reply);
        call = enters ? fmt::format("Join(\"{}\", fields)", op.request.about.name)
                      : fmt::format("Request(\"{}\", fields, {}.FromJson)", op.request.about.name, reply);
    }
    return fmt::format(R"({}        public {} {}Async({})
        {{
            var fields = new JsonObject();
{}            return {};
        }}
)",
                       summary("        ", op.request.about.doc), task, name, parameters, statements, call);
}

/// The messages or the frame events: classes with one base, told apart on the wire by the field `tag`.
struct Family {
    std::string_view base;
    std::string_view tag;
    std::string_view unknown; ///< Makes what stands for one that is newer than the SDK.
    std::vector<std::pair<Model, std::string>> members;
};

std::string family_reader(const Family& family) {
    const std::string cases = join(family.members, "", [](const auto& member) {
        return fmt::format("                case \"{}\": return {}.FromJson(json);\n", member.first.about.name,
                           member.second);
    });
    return fmt::format(R"(    public abstract partial class {0}
    {{
        internal static {0} AnyFromJson(JsonReader json)
        {{
            switch (json.PeekString("{1}"))
            {{
{2}                default: return {3};
            }}
        }}
    }}
)",
                       family.base, family.tag, cases, family.unknown);
}

/// A session's event for each member, and the method that raises the right one.
std::string family_events(const Family& family) {
    std::string events;
    std::string raises;
    for (const auto& [model, type] : family.members) {
        const std::string event = pascal_case(model.about.name) + "Received";
        events +=
            fmt::format("{}        public event Action<{}> {};\n", summary("        ", model.about.doc), type, event);
        raises += fmt::format("            if (news is {0}) listeners.Raise({1}, ({0})news);\n", type, event);
    }
    return fmt::format("{}\n        void Announce({} news)\n        {{\n{}        }}\n", events, family.base, raises);
}

constexpr BinarySyntax csharp_syntax{.text = "bytes.ReadText()",
                                     .boolean = "bytes.ReadByte() != 0",
                                     .choice = "bytes.ReadUnsigned()",
                                     .signed_number = "bytes.ReadSigned()",
                                     .unsigned_number = "bytes.ReadUnsigned()",
                                     .metres = "Units.Metres({})",
                                     .radians = "Units.Radians({})"};

std::string binary_case(CSharpTypes& types, const Model& event) {
    if (event.about.binary_code == 0) {
        return {};
    }
    std::string statements;
    for (std::string previous; const Model& field : event.parts) {
        const std::string member = "made." + pascal_case(field.name);
        const std::string type = types.type_of(field, event_type(event) + pascal_case(field.name)).name;
        std::string value = reading_of(field, std::exchange(previous, member), csharp_syntax);
        if (field.kind == Kind::choice) {
            value = fmt::format("({0})Choices.Read(WireNames.{0}, {1})", type, value);
        } else if (field.kind == Kind::entity || field.kind == Kind::item) {
            value = fmt::format("new {}({})", type, value);
        } else if (type == "int") {
            value = "(int)" + value;
        }
        statements += fmt::format("                    {} = {};\n", member, value);
        if (field.field.optional && field.kind != Kind::boolean) {
            statements += fmt::format("                    if ({0} == default({1})) {0} = null;\n", member, type);
        }
    }
    return fmt::format(R"(                case {}:
                {{
                    var made = new {}();
{}                    return made;
                }}
)",
                       event.about.binary_code, event_type(event), statements);
}

std::string binary_events(CSharpTypes& types) {
    return fmt::format(
        R"(    internal static class BinaryEvents
    {{
        internal static FrameEvent Read(ByteReader bytes)
        {{
            switch (bytes.ReadByte())
            {{
                case 0:
                    return FrameEvent.AnyFromJson(bytes.ReadJson());
{}                default:
                    throw new FormatException("An event has an unknown form.");
            }}
        }}
    }}
)",
        join(protocol::event_models(), "", [&](const Model& event) { return binary_case(types, event); }));
}

} // namespace

void add_csharp(Files& files) {
    CSharpTypes types;
    Family events{.base = "FrameEvent", .tag = "kind", .unknown = "new UnknownEvent(json.ReadValue())"};
    for (const Model& event : protocol::event_models()) {
        events.members.emplace_back(event, types.declare(event, event_type(event), events.base).name);
    }
    Family messages{.base = "ServerMessage", .tag = "type", .unknown = "null"};
    for (const Model& message : protocol::message_models()) {
        // A connection deals with these itself.
        const bool is_internal = message.about.name == "reply" || message.about.name == "part";
        const CSharpType type =
            types.declare(message, std::string{message.about.type}, is_internal ? "" : messages.base);
        if (!is_internal) {
            messages.members.emplace_back(message, type.name);
        }
    }
    std::string requests;
    for (const protocol::OpModel& op : protocol::op_models()) {
        // Session.LogoutAsync is written by hand, as it falls back to HTTP.
        if (op.request.about.name != "logout") {
            requests += "\n" + request_method(types, op);
        }
    }

    const std::string folder = "tools/csharp/Runtime/Generated/";
    files[folder + "BinaryEvents.cs"] = csharp_file("using System;\n\n", binary_events(types));
    files[folder + "Session.cs"] =
        csharp_file("using System;\nusing System.Threading.Tasks;\n\n",
                    fmt::format("    public sealed partial class Session\n    {{\n{}\n{}{}    }}\n",
                                family_events(messages), family_events(events), requests));
    const std::string constants =
        fmt::format(R"(    public static partial class Protocol
    {{
        public const int Version = {};
        public const int TickRate = {};
        internal const string JsonSubprotocol = "{}";
        internal const string BinarySubprotocol = "{}";
    }}
)",
                    protocol::version, ticks_per_second, protocol::json_subprotocol, protocol::binary_subprotocol);
    files[folder + "Types.cs"] = csharp_file(
        "using System;\nusing System.Collections.Generic;\n\n",
        fmt::format("{}\n{}\n{}\n{}", constants, family_reader(messages), family_reader(events), types.text()));
}

} // namespace wildkeep::generate
