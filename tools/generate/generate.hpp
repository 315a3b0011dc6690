// The files that follow from the protocol's declarations and from the phrases.
#pragma once

#include "wildkeep/protocol/model.hpp"

#include <fmt/ranges.h>

#include <map>
#include <string>

namespace wildkeep::generate {

using protocol::Model;
using Kind = Model::Kind;

/// Text by path, from the top of the checkout.
using Files = std::map<std::string, std::string>;

void add_schemas(Files& files);
void add_typescript(Files& files);
void add_csharp(Files& files);
void add_tables(Files& files);
void add_tiled_project(Files& files);

/// For all that is in the C# SDK's folder, or will be once `files` are written.
void add_unity_metadata(Files& files);

std::string read_file(const std::string& path);

/// Markdown with each link as its text, for where links would lead nowhere.
std::string without_links(std::string_view markdown);

/// Joins what `describe` makes of each.
std::string join(const auto& list, std::string_view separator, auto describe) {
    std::vector<std::string> parts;
    for (const auto& element : list) {
        parts.emplace_back(describe(element));
    }
    return fmt::to_string(fmt::join(parts, separator));
}

} // namespace wildkeep::generate
