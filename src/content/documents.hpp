// Nearly every line of this module handles documents, so their names need no prefix here.
#pragma once

#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::content {

using namespace document;

/// Removes the keys that are for editors, and for YAML anchors that have no other home.
inline void drop_foreign_keys(Node& root) {
    std::erase_if(root.children,
                  [](const Node& member) { return member.key == "$schema" || member.key.starts_with("x-"); });
}

} // namespace wildkeep::content
