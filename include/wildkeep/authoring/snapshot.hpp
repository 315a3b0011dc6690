// One state of a world's files, published or not, with the index of what they define and name.
#pragma once

#include "wildkeep/content/references.hpp"

namespace wildkeep::authoring {

class Snapshot {
public:
    /// Paths of moved files: the old by the new.
    using Origins = std::map<std::string, std::string, std::less<>>;

    explicit Snapshot(content::SourceFiles files, Origins origins = {});

    [[nodiscard]] const content::ReferenceIndex& index() const { return index_; }

    /// Only YAML, TOML and JSON files keep their bytes.
    [[nodiscard]] const content::SourceFiles& files() const { return files_; }

    /// Null for no file.
    [[nodiscard]] const std::string* bytes(std::string_view path) const;

    /// Null for no file, or one that does not parse.
    [[nodiscard]] const document::Node* tree(const std::string& path) const;

    /// Null if its file is not one of trees.
    [[nodiscard]] const document::Node* table_of(const content::Symbol& symbol) const;

    /// Where a file was before it was moved, which for most is where it is.
    [[nodiscard]] std::string_view origin_of(std::string_view path) const;

private:
    content::ReferenceIndex index_;
    content::SourceFiles files_;
    Origins origins_;
    mutable std::map<std::string, std::optional<document::Node>> trees_;
};

} // namespace wildkeep::authoring
