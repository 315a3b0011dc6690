// Any plain value to bytes or into a hash, and back from bytes. Aggregates are taken apart by Boost.PFR and entities by
// their `fields`, so a new input, event or field needs no code here. A type that fits no case does not compile.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/world/activity.hpp"
#include "wildkeep/world/entities.hpp"
#include "wildkeep/world/stores.hpp"

#include <boost/pfr/core.hpp>

#include <bit>
#include <cstring>
#include <ranges>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <variant>

namespace wildkeep::replay {

using protocol::is_a;

/// What is saved of an entity, and what the simulation depends on beside that.
template <typename Record>
void entity_members(Record& record, auto visit) {
    const auto visit_named = [&](std::string_view /*name*/, auto& field) { visit(field); };
    if constexpr (Is<Record, ResourceNode>) {
        body_fields(record, visit_named);
        visit(record.site);
        visit(record.item);
        visit(record.name);
        visit(record.spent);
    } else {
        fields(record, visit_named);
    }
    visit(record.kind);
    visit(record.velocity);
    visit(record.sector);
    if constexpr (Is<Record, Npc>) {
        visit(record.thinks_at);
    }
}

template <typename T>
void for_each_member(T& value, auto visit) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::derived_from<Plain, Body>) {
        entity_members(value, visit);
    } else if constexpr (is_a<Plain, std::pair> || is_a<Plain, std::tuple>) {
        std::apply([&](auto&... members) { (visit(members), ...); }, value);
    } else if constexpr (!std::is_empty_v<Plain> && !std::same_as<Plain, PathSearch>) {
        static_assert(std::is_aggregate_v<Plain>, "a recording cannot hold this type; add a case for it");
        boost::pfr::for_each_field(value, visit);
    }
}

class Packer {
public:
    void number(std::uint64_t value) {
        constexpr std::size_t longest_number = 10;
        char* next = room_for(longest_number);
        for (; value >= 0x80U; value >>= 7U) {
            *next++ = static_cast<char>(value | 0x80U);
        }
        *next++ = static_cast<char>(value);
        size_ = static_cast<std::size_t>(next - bytes_.data());
    }

    void text(std::string_view value) {
        number(value.size());
        size_ += value.copy(room_for(value.size()), value.size());
    }

    void reserve(std::size_t size) { bytes_.reserve(size); }

    std::string take() {
        bytes_.resize(std::exchange(size_, 0));
        return std::exchange(bytes_, {});
    }

    std::vector<std::shared_ptr<const Catalog>> catalogs;

private:
    char* room_for(std::size_t count) {
        if (size_ + count > bytes_.size()) {
            constexpr std::size_t most_ahead = 16'384; // Since it is filled with zeros.
            bytes_.resize(size_ + count + std::min(size_, most_ahead));
        }
        return &bytes_[size_];
    }

    std::string bytes_;
    std::size_t size_ = 0;
};

/// Quick, and enough to notice an accident: a change to any one value always changes the result.
class Hasher {
public:
    void number(std::uint64_t value) { state_ = std::rotl((state_ ^ value) * 0x9e3779b97f4a7c15U, 29); }

    void text(std::string_view value) {
        number(value.size());
        std::uint64_t word = 0;
        for (; value.size() >= sizeof word; value.remove_prefix(sizeof word)) {
            std::memcpy(&word, value.data(), sizeof word);
            number(word);
        }
        for (const char letter : value) {
            word = (word << 8U) | static_cast<unsigned char>(letter);
        }
        number(word);
    }

    [[nodiscard]] std::uint64_t result() const { return mix_bits(state_); }

private:
    std::uint64_t state_ = 1;
};

template <typename Sink, typename T>
void put(Sink& sink, const T& value) {
    if constexpr (std::unsigned_integral<T>) {
        sink.number(value);
    } else if constexpr (std::signed_integral<T>) {
        const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
        sink.number(value < 0 ? ~doubled : doubled);
    } else if constexpr (std::same_as<T, double>) {
        sink.number(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
        put(sink, std::to_underlying(value));
    } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
        sink.text(value);
    } else if constexpr (std::same_as<T, ContentId>) {
        sink.text(value.text());
    } else if constexpr (is_a<T, std::chrono::time_point>) {
        put(sink, value.time_since_epoch());
    } else if constexpr (is_a<T, std::chrono::duration>) {
        put(sink, value.count());
    } else if constexpr (std::same_as<T, std::shared_ptr<const Catalog>>) {
        sink.catalogs.push_back(value);
    } else if constexpr (std::same_as<T, std::shared_ptr<Scripts>>) {
        put(sink, value != nullptr);
    } else if constexpr (is_a<T, std::optional> || is_a<T, std::shared_ptr>) {
        put(sink, static_cast<bool>(value));
        if (value) {
            put(sink, *value);
        }
    } else if constexpr (is_a<T, Sparse>) {
        put(sink, *value);
    } else if constexpr (is_a<T, std::variant>) {
        sink.number(value.index());
        std::visit([&](const auto& held) { put(sink, held); }, value);
    } else if constexpr (std::same_as<T, StoreTable> && std::same_as<Sink, Hasher>) {
        sink.number(value.size()); // Their digest stands for the entries, which may be millions.
    } else if constexpr (std::same_as<T, Motions>) {
        sink.number(value.size());
        for (const Motions::Entry& moving : value.entries()) {
            put(sink, std::tie(moving.id, moving.motion));
        }
    } else if constexpr (std::ranges::sized_range<T>) {
        static_assert(!requires { typename T::hasher; }, "the order of a hash table differs from run to run");
        sink.number(value.size());
        for (const auto& element : value) {
            put(sink, element);
        }
    } else {
        for_each_member(value, [&](const auto& member) { put(sink, member); });
    }
}

template <typename T>
std::string packed(const T& value) {
    Packer packer;
    put(packer, value);
    return packer.take();
}

/// Bytes that no Packer made. It is thrown no further than `unpack`.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* otherwise) {
    if (!condition) {
        throw Malformed{otherwise};
    }
}

/// Trusts nothing: neither a count, nor the depth of nesting, nor how much memory the values would take.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    template <typename T>
    T read() {
        memory_ += sizeof(T);
        require(memory_ <= most_memory, "it would take too much memory");
        require(++depth_ <= most_depth, "its values are nested too deeply");
        T value{};
        get(value);
        --depth_;
        return value;
    }

    template <typename T>
    void get(T& value);

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    std::span<const ScriptedContent> contents; ///< One for each catalog that is read, in order.
    Entities* entities = nullptr;              ///< Where motions find their actors.

private:
    static constexpr std::size_t most_memory = std::size_t{512} << 20U;
    static constexpr int most_depth = 200;

    std::uint64_t number();
    std::uint64_t count();
    std::string_view text();

    template <typename T, std::size_t Index = 0>
    void get_alternative(T& variant, std::uint64_t index) {
        if constexpr (Index == std::variant_size_v<T>) {
            require(false, "it has a value of an unknown kind");
        } else if (index == Index) {
            get(variant.template emplace<Index>());
        } else {
            get_alternative<T, Index + 1>(variant, index);
        }
    }

    template <typename T>
    void get_elements(T& container) {
        for (std::uint64_t left = count(); left > 0; --left) {
            if constexpr (requires { typename T::mapped_type; }) {
                container.insert(container.end(), read<std::pair<typename T::key_type, typename T::mapped_type>>());
            } else {
                container.insert(container.end(), read<typename T::value_type>());
            }
        }
    }

    void get_motions(Motions& motions);

    std::string_view rest_;
    std::size_t memory_ = 0;
    std::size_t catalogs_read_ = 0;
    int depth_ = 0;
};

template <typename T>
void Unpacker::get(T& value) {
    if constexpr (std::unsigned_integral<T>) {
        const std::uint64_t wide = number();
        value = static_cast<T>(wide);
        require(static_cast<std::uint64_t>(value) == wide, "a number is out of range");
    } else if constexpr (std::signed_integral<T>) {
        const std::uint64_t doubled = number();
        const auto wide = static_cast<std::int64_t>((doubled & 1U) != 0 ? ~(doubled >> 1U) : doubled >> 1U);
        value = static_cast<T>(wide);
        require(value == wide, "a number is out of range");
    } else if constexpr (std::same_as<T, double>) {
        value = std::bit_cast<double>(number());
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(read<std::underlying_type_t<T>>());
    } else if constexpr (std::same_as<T, std::string> || std::same_as<T, ContentId>) {
        value = T{text()};
    } else if constexpr (is_a<T, std::chrono::time_point>) {
        value = T{read<typename T::duration>()};
    } else if constexpr (is_a<T, std::chrono::duration>) {
        value = T{read<typename T::rep>()};
    } else if constexpr (std::same_as<T, std::shared_ptr<const Catalog>>) {
        require(catalogs_read_ < contents.size(), "a reload has no content");
        value = contents[catalogs_read_++].catalog;
    } else if constexpr (std::same_as<T, std::shared_ptr<Scripts>>) {
        require(catalogs_read_ > 0, "scripts have no content");
        value = read<bool>() ? contents[catalogs_read_ - 1].scripts : nullptr;
    } else if constexpr (is_a<T, std::optional>) {
        value = read<bool>() ? T{read<typename T::value_type>()} : std::nullopt;
    } else if constexpr (is_a<T, std::shared_ptr>) {
        using Held = std::remove_const_t<typename T::element_type>;
        value = read<bool>() ? std::make_shared<Held>(read<Held>()) : nullptr;
    } else if constexpr (is_a<T, Sparse>) {
        get(value.edit());
    } else if constexpr (is_a<T, std::variant>) {
        get_alternative(value, number());
    } else if constexpr (std::same_as<T, Motions>) {
        get_motions(value);
    } else if constexpr (std::ranges::sized_range<T>) {
        value.clear();
        get_elements(value);
    } else {
        for_each_member(value, [this](auto& member) { this->get(member); });
    }
}

/// Has `read` take all of `bytes` from an Unpacker.
template <typename Read>
Result<> unpack(std::string_view what, std::string_view bytes, Read read) {
    try {
        Unpacker unpacker{bytes};
        read(unpacker);
        require(unpacker.at_end(), "it goes on after its end");
        return {};
    } catch (const Malformed& malformed) {
        return fail(Code::bad_request, "{} cannot be read: {}", what, malformed.what());
    }
}

} // namespace wildkeep::replay
