#include "wildkeep/protocol/binary_reader.hpp"

#include "protocol/binary_layout.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/frame_writer.hpp"

#include <boost/mp11/algorithm.hpp>

#include <stdexcept>

namespace wildkeep::protocol {

namespace {

struct BrokenFrame : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void expect(bool holds, const char* otherwise) {
    if (!holds) {
        throw BrokenFrame{otherwise};
    }
}

std::int32_t narrowed(std::int64_t number) {
    expect(std::in_range<std::int32_t>(number), "a number is out of range");
    return static_cast<std::int32_t>(number);
}

} // namespace

class BinaryReader::Bytes {
public:
    explicit Bytes(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    std::string_view take(std::uint64_t count) {
        expect(count <= rest_.size(), "it ends too soon");
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }

    unsigned byte() { return static_cast<unsigned char>(take(1).front()); }

    std::uint64_t natural() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const unsigned next = byte();
            number |= std::uint64_t{next & 0x7fU} << shift;
            if (next < 0x80) {
                return number;
            }
        }
        throw BrokenFrame{"a number is too long"};
    }

    std::int64_t integer() {
        const std::uint64_t folded = natural();
        return static_cast<std::int64_t>((folded >> 1U) ^ (0 - (folded & 1U)));
    }

    std::int32_t small_integer() { return narrowed(integer()); }
    std::string_view text() { return take(natural()); }

    /// What is between the braces of a JSON object, or nothing.
    std::string_view fields() {
        const std::string_view object = text();
        expect(object.empty() || (object.starts_with('{') && object.ends_with('}')), "its fields are no JSON object");
        return object.empty() ? object : object.substr(1, object.size() - 2);
    }

    EntityUpdate state(EntityId id) {
        const unsigned flags = byte();
        EntityUpdate state{.id = id, .position = {small_integer(), small_integer()}};
        if ((flags & layout::state::height) != 0) {
            state.z = small_integer();
            state.level = small_integer();
        }
        if ((flags & layout::state::velocity) != 0) {
            state.velocity = {small_integer(), small_integer()};
        }
        state.yaw = (flags & layout::state::yaw) != 0 ? Yaw{narrowed(static_cast<std::int64_t>(natural()))}
                                                      : yaw_of(state.velocity);
        if ((flags & layout::state::vitals) != 0) {
            state.vitals = Vitals{small_integer(), small_integer(), small_integer()};
        }
        if ((flags & layout::state::quantity) != 0) {
            state.quantity = small_integer();
        }
        return state;
    }

    std::string event() {
        const unsigned code = byte();
        if (code == 0) {
            return std::string{text()};
        }
        std::string out;
        boost::mp11::mp_for_each<event::InFrames>([&]<typename Event>(const Event& blank) {
            if constexpr (Event::about.binary_code != 0) {
                if (Event::about.binary_code == code) {
                    JsonWriter json{out};
                    copy_fields(json.begin_object().field("kind", Event::about.name), blank);
                    json.end_object();
                }
            }
        });
        expect(!out.empty(), "an event has an unknown form");
        return out;
    }

private:
    /// The inverse of `append_event`. Text is copied as it is, so that no id is interned.
    void copy_fields(JsonWriter& json, const auto& blank) {
        Tick previous;
        for_each_field(blank, [&]<typename T>(std::string_view name, const T& /*value*/, const Field& field) {
            if constexpr (std::same_as<T, ContentId> || std::same_as<T, std::string>) {
                write_field(json, name, text(), field);
            } else if constexpr (std::same_as<T, Tick>) {
                previous = (field.unit == Unit::later_tick ? previous : Tick{}) + Ticks{at_most(largest_id)};
                write_field(json, name, previous, field);
            } else if constexpr (std::same_as<T, std::int32_t> || std::same_as<T, Yaw>) {
                write_field(json, name, T{small_integer()}, field);
            } else if constexpr (NamedEnum<T>) {
                write_field(json, name, static_cast<T>(at_most(enum_names<T>.size() - 1)), field);
            } else {
                write_field(json, name, static_cast<T>(natural()), field);
            }
        });
    }

    std::uint64_t at_most(std::uint64_t limit) {
        const std::uint64_t number = natural();
        expect(number <= limit, "a number is out of range");
        return number;
    }

    std::string_view rest_;
};

Result<std::string> BinaryReader::to_json(std::string_view message) {
    if (!is_binary(message)) {
        return std::string{message};
    }
    Bytes bytes{message};
    std::string out;
    try {
        read_frame(bytes, out);
    } catch (const BrokenFrame& error) {
        return fail(Code::bad_request, "The frame is broken at byte {}: {}.", message.size() - bytes.left(),
                    error.what());
    }
    return out;
}

void BinaryReader::read_frame(Bytes& bytes, std::string& out) {
    constexpr std::uint64_t last_tick = std::uint64_t{1} << 53U;
    const unsigned flags = bytes.byte();
    const std::uint64_t ticks = bytes.natural();
    expect(ticks <= last_tick - tick_, "its tick is out of range");
    tick_ += static_cast<std::int64_t>(ticks);
    if ((flags & layout::frame::ack) != 0) {
        ack_ = RequestId{bytes.integer()};
    }
    const auto read_list = [&](unsigned flag, auto read) {
        std::string list;
        for (std::uint64_t count = (flags & flag) != 0 ? bytes.natural() : 0; count > 0; --count) {
            JsonWriter{list}.raw(read());
        }
        return list;
    };
    const std::string leave = read_list(layout::frame::leave, [&] {
        const std::uint64_t handle = bytes.natural();
        const EntityId id = known(handle).state.id;
        known_.erase(handle);
        return std::to_string(std::to_underlying(id));
    });
    const std::string enter = read_list(layout::frame::enter, [&] { return read_entry(bytes); });
    const std::string events = read_list(layout::frame::events, [&] { return bytes.event(); });
    const std::string_view more = (flags & layout::frame::more) != 0 ? bytes.fields() : "";
    std::string update;
    while (bytes.left() > 0) {
        JsonWriter{update}.raw(read_update(bytes));
    }

    write_tagged(out, "type", Frame{tick_at(tick_), ack_, {leave}, {enter}, {update}, {events}, {more}});
}

std::string BinaryReader::read_entry(Bytes& bytes) {
    const std::uint64_t handle = bytes.natural();
    const EntityId id{bytes.natural()};
    const std::uint64_t kind = bytes.natural();
    // A later kind is named among the last fields, and JSON readers take the last of two keys.
    const auto nearest_kind =
        static_cast<EntityKind>(std::min<std::uint64_t>(kind, std::to_underlying(EntityKind::node)));
    const EntityEntry entry{
        .state = bytes.state(id), .kind = nearest_kind, .display_name = bytes.text(), .template_id = bytes.text()};
    expect(known_.emplace(handle, Known{entry.state, tick_}).second, "a handle enters twice");
    std::string out;
    JsonWriter json{out};
    write_fields(json.begin_object(), entry);
    json.raw(bytes.fields()).end_object();
    return out;
}

std::string BinaryReader::read_update(Bytes& bytes) {
    std::uint64_t word = bytes.byte();
    const auto form = static_cast<layout::UpdateForm>(layout::form.get(word));
    if (form == layout::UpdateForm::whole) {
        Known& entity = known(bytes.natural());
        entity = {bytes.state(entity.state.id), tick_};
        return encode_update(Encoding::json, entity.state);
    }
    expect(form == layout::UpdateForm::turn || form == layout::UpdateForm::halt, "an update has an unknown form");
    for (unsigned shift = 8; shift < 64; shift += 8) {
        word |= std::uint64_t{bytes.byte()} << shift;
    }
    Known& entity = known(layout::handle.get(word));
    const EntityUpdate& last = entity.state;
    const std::int64_t ticks = last.velocity == Vec{} ? 0 : narrowed(tick_ - entity.tick);
    EntityUpdate now{.id = last.id,
                     .position = {narrowed(layout::x.get_near(word, last.position.x + last.velocity.x * ticks)),
                                  narrowed(layout::y.get_near(word, last.position.y + last.velocity.y * ticks))},
                     .z = last.z,
                     .level = last.level,
                     .yaw = Yaw{layout::yaw.get(word)}};
    if (form == layout::UpdateForm::turn) {
        now.velocity = {narrowed(layout::vx.get_near(word, 0)), narrowed(layout::vy.get_near(word, 0))};
        now.yaw = yaw_of(now.velocity);
    }
    entity = {now, tick_};
    return encode_update(Encoding::json, now);
}

BinaryReader::Known& BinaryReader::known(std::uint64_t handle) {
    const auto found = known_.find(handle);
    expect(found != known_.end(), "it names a handle that has not entered");
    return found->second;
}

} // namespace wildkeep::protocol
