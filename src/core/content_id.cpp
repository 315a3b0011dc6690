#include "wildkeep/core/content_id.hpp"

#include <mutex>
#include <unordered_set>

namespace wildkeep {

namespace {

struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

struct Pool {
    std::mutex mutex;
    std::unordered_set<std::string, TextHash, std::equal_to<>> texts;
};

Pool& pool() {
    static Pool instance;
    return instance;
}

} // namespace

ContentId::ContentId(std::string_view text) : ContentId(find(text)) {
    if (text_ == nullptr && !text.empty()) {
        const std::scoped_lock lock{pool().mutex};
        text_ = &*pool().texts.emplace(text).first;
    }
}

ContentId ContentId::find(std::string_view text) {
    const std::scoped_lock lock{pool().mutex};
    ContentId id;
    if (const auto found = pool().texts.find(text); found != pool().texts.end()) {
        id.text_ = &*found;
    }
    return id;
}

} // namespace wildkeep
