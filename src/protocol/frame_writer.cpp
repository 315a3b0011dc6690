#include "wildkeep/protocol/frame_writer.hpp"

#include "protocol/binary_layout.hpp"
#include "wildkeep/protocol/encode.hpp"

namespace wildkeep::protocol {

namespace {

/// `inside` is what goes between a JSON object's braces.
void put_fields(std::string& out, const std::string& inside) {
    put_text(out, inside.empty() ? inside : '{' + inside + '}');
}

void put_state(std::string& out, const EntityUpdate& state) {
    const bool raised = state.z != 0 || state.level != 0;
    const bool moving = state.velocity != Vec{};
    const bool askew = state.yaw != yaw_of(state.velocity);
    put_byte(out, (raised ? layout::state::height : 0) | (moving ? layout::state::velocity : 0) |
                      (askew ? layout::state::yaw : 0) | (state.vitals ? layout::state::vitals : 0) |
                      (state.quantity ? layout::state::quantity : 0));
    put_int(out, state.position.x);
    put_int(out, state.position.y);
    if (raised) {
        put_int(out, state.z);
        put_int(out, state.level);
    }
    if (moving) {
        put_int(out, state.velocity.x);
        put_int(out, state.velocity.y);
    }
    if (askew) {
        put_uint(out, std::to_underlying(state.yaw));
    }
    if (state.vitals) {
        put_int(out, state.vitals->health);
        put_int(out, state.vitals->max_health);
        put_int(out, state.vitals->level);
    }
    if (state.quantity) {
        put_int(out, *state.quantity);
    }
}

/// The word of a short update, if one can say it all.
std::optional<std::uint64_t> short_form(const EntityUpdate& update) {
    if (!update.is_turn || update.vitals || update.quantity || update.handle > layout::handle.mask()) {
        return std::nullopt;
    }
    const std::uint64_t where =
        layout::handle.put(update.handle) | layout::x.put(update.position.x) | layout::y.put(update.position.y);
    if (update.velocity == Vec{}) {
        return where | std::to_underlying(layout::UpdateForm::halt) | layout::yaw.put(std::to_underlying(update.yaw));
    }
    const std::uint64_t word = where | layout::vx.put(update.velocity.x) | layout::vy.put(update.velocity.y);
    const bool fits =
        layout::vx.get_near(word, 0) == update.velocity.x && layout::vy.get_near(word, 0) == update.velocity.y;
    return fits && update.yaw == yaw_of(update.velocity) ? std::optional{word} : std::nullopt;
}

} // namespace

std::string encode_entry(Encoding encoding, const EntityEntry& entry) {
    if (encoding == Encoding::json) {
        return json_of(entry);
    }
    std::string out;
    JsonWriter json{out};
    write_fields(json, entry.extras);
    const std::string extras = std::exchange(out, {});
    put_uint(out, entry.state.handle);
    put_uint(out, std::to_underlying(entry.state.id));
    put_uint(out, std::to_underlying(entry.kind));
    put_state(out, entry.state);
    put_text(out, entry.display_name);
    put_text(out, entry.template_id);
    put_fields(out, extras);
    return out;
}

std::string encode_update(Encoding encoding, const EntityUpdate& update) {
    if (encoding == Encoding::json) {
        return json_of(update);
    }
    std::string out;
    if (const std::optional<std::uint64_t> word = short_form(update)) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            put_byte(out, static_cast<unsigned>(*word >> shift));
        }
    } else {
        put_byte(out, std::to_underlying(layout::UpdateForm::whole));
        put_uint(out, update.handle);
        put_state(out, update);
    }
    return out;
}

FrameWriter::Rest& FrameWriter::rest() {
    if (!rest_) {
        rest_ = spare_ ? std::move(spare_) : std::make_unique<Rest>();
    }
    return *rest_;
}

void FrameWriter::add(List& list, std::string_view encoded) const {
    if (list.count++ > 0 && encoding_ == Encoding::json) {
        list.bytes += ',';
    }
    list.bytes += encoded;
}

void FrameWriter::leave(EntityId id, std::uint32_t handle) {
    std::string encoded;
    if (encoding_ == Encoding::json) {
        JsonWriter{encoded}.value(std::to_underlying(id));
    } else {
        put_uint(encoded, handle);
    }
    add(rest().leave, encoded);
}

void FrameWriter::acknowledge(RequestId request) {
    ack_ = request;
    rest().ack_is_new = true;
}

void FrameWriter::show(const Personal& personal) {
    JsonWriter json{rest().more};
    write_fields(json, personal);
}

std::string FrameWriter::finish(Tick tick, std::string room) {
    static const Rest nothing;
    const Rest& rest = rest_ ? *rest_ : nothing;
    room.clear();
    encoding_ == Encoding::json ? write_json(tick, rest, room) : write_binary(tick, rest, room);
    updates_.clear();
    spare_.reset();
    if (rest.events.count > 0) {
        std::string bytes = std::move(rest_->events.bytes);
        bytes.clear();
        *rest_ = {.events = {std::move(bytes)}};
        spare_ = std::move(rest_);
    }
    rest_.reset();
    last_tick_ = tick;
    return room;
}

void FrameWriter::write_json(Tick tick, const Rest& rest, std::string& out) const {
    const std::string_view updates{updates_.data(), updates_.size()};
    write_tagged(
        out, "type",
        Frame{tick, ack_, {rest.leave.bytes}, {rest.enter.bytes}, {updates}, {rest.events.bytes}, {rest.more}});
}

void FrameWriter::write_binary(Tick tick, const Rest& rest, std::string& out) const {
    put_byte(out,
             layout::frame::always | (rest.ack_is_new ? layout::frame::ack : 0) |
                 (rest.leave.count > 0 ? layout::frame::leave : 0) | (rest.enter.count > 0 ? layout::frame::enter : 0) |
                 (rest.events.count > 0 ? layout::frame::events : 0) | (rest.more.empty() ? 0 : layout::frame::more));
    put_uint(out, (tick - last_tick_).count());
    if (rest.ack_is_new) {
        put_int(out, std::to_underlying(*ack_));
    }
    for (const List* list : {&rest.leave, &rest.enter, &rest.events}) {
        if (list->count > 0) {
            put_uint(out, list->count);
            out += list->bytes;
        }
    }
    if (!rest.more.empty()) {
        put_fields(out, rest.more);
    }
    out.append(updates_.data(), updates_.size());
}

} // namespace wildkeep::protocol
