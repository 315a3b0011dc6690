// Holding the API's answers against the OpenAPI file, and hearing what it logs.
#pragma once

#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/http.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>

namespace wildkeep::test {

using Json = nlohmann::ordered_json;

inline const Json& openapi() {
    static const Json document = Json::parse(read_bytes(source_dir() / "docs/openapi.json"));
    return document;
}

inline const Json& followed(const Json& part) {
    return part.contains("$ref") ? openapi().at(Json::json_pointer{part["$ref"].get<std::string>().substr(1)}) : part;
}

/// Stricter than a validator in one way: a key that the file does not describe is a fault. Gives the first one.
inline std::string misfit(const Json& value, const Json& described) {
    const Json& schema = followed(described);
    if (schema.contains("oneOf")) {
        const bool fits =
            std::ranges::any_of(schema["oneOf"], [&](const Json& one) { return misfit(value, one).empty(); });
        return fits ? "" : " fits no alternative";
    }
    const std::string type = value.is_number_integer() ? "integer" : value.type_name();
    const std::string allowed = schema.value("type", Json(type)).dump();
    if ((!allowed.contains(type) && !(value.is_number() && allowed.contains("number"))) ||
        (schema.contains("enum") && std::ranges::find(schema["enum"], value) == schema["enum"].end())) {
        return " is " + value.dump();
    }
    for (const std::string key : schema.value("required", Json::array())) {
        if (!value.contains(key)) {
            return " lacks " + key;
        }
    }
    const char* others = value.is_array() ? "items" : "additionalProperties";
    if (!schema.contains("properties") && !schema.contains(others)) {
        return "";
    }
    for (const auto& [key, inner] : value.items()) {
        const bool is_known = schema.contains(others) || schema["properties"].contains(key);
        const std::string fault =
            !is_known ? " is not described"
                      : misfit(inner, schema.contains(others) ? schema[others] : schema["properties"][key]);
        if (!fault.empty()) {
            return fmt::format("/{}{}", key, fault);
        }
    }
    return "";
}

/// The response's body, which must be as the file describes it.
inline Json described_answer(std::string_view method, const std::string& path, const net::HttpResponse& response) {
    const Json& answers = openapi()["paths"].at(path).at(lower_case(method))["responses"];
    const std::string code = std::to_string(response.status);
    const Json& described = followed(answers.at(answers.contains(code) ? code : "default"));
    Json answer = Json::parse(response.body);
    const std::string fault = misfit(answer, described["content"]["application/json"]["schema"]);
    INFO(method << " " << path << fault);
    CHECK(fault.empty());
    return answer;
}

class HeardLog {
public:
    HeardLog() : usual_(spdlog::default_logger()) {
        spdlog::set_default_logger(
            std::make_shared<spdlog::logger>("heard", std::make_shared<spdlog::sinks::ostream_sink_st>(lines)));
    }
    HeardLog(const HeardLog&) = delete;
    HeardLog& operator=(const HeardLog&) = delete;
    ~HeardLog() { spdlog::set_default_logger(usual_); }

    std::ostringstream lines;

private:
    std::shared_ptr<spdlog::logger> usual_;
};

} // namespace wildkeep::test
