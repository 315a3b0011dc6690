#include "sim/combat/sweep.hpp"

#include <cmath>
#include <cstdlib>

namespace wildkeep::sim {

namespace {

constexpr std::int64_t fine_per_cell = metre * fine_per_length;
constexpr std::int64_t open_sky = std::int64_t{1} << 40U;

bool stops_shots(const Ground& ground, CellPos position, Cell cell) {
    const std::optional<std::size_t> door = cell.has(Cell::door) ? ground.grid->door_at(position) : std::nullopt;
    return ground.grid->terrain_of(cell).blocks_sight || (door && ground.doors[*door] != DoorState::open);
}

/// One axis of a sweep.
struct SweepAxis {
    std::int32_t direction = 0;
    std::int64_t span = 0;
    std::int64_t to_edge = 0; ///< From the start of the sweep to the next edge of a cell.

    SweepAxis(std::int64_t from, std::int64_t step, std::int32_t cell)
        : direction(step < 0 ? -1 : 1),
          span(std::abs(step)),
          to_edge(step < 0 ? from - cell * fine_per_cell : (cell + 1) * fine_per_cell - from) {}

    /// An edge belongs to the cell on its far side from the origin of the map.
    [[nodiscard]] bool crosses() const { return direction > 0 ? to_edge <= span : to_edge < span; }
    [[nodiscard]] double part() const { return static_cast<double>(to_edge) / static_cast<double>(span); }
};

/// The part of a step after which it meets the floor or the ceiling of one cell, if it has by the height `z`.
std::optional<double> sweep_upright(const Ground& ground, CellPos cell, FineVec from, FineVec step, std::int64_t z,
                                    Headroom& room) {
    const auto part_at = [&](std::int64_t height) {
        return step.z != 0 ? std::clamp(static_cast<double>(height - from.z) / static_cast<double>(step.z), 0.0, 1.0)
                           : 0;
    };
    while (z < room.floor) {
        const std::optional<Headroom> below =
            room.open_below ? headroom_at(ground, {cell.x, cell.y, room.level}, room.floor - 1) : std::nullopt;
        if (!below) {
            return part_at(room.floor);
        }
        room = *below;
    }
    return z >= room.ceiling ? std::optional{part_at(room.ceiling)} : std::nullopt;
}

/// Past the edge of an upper floor, a point that is above that floor stays on its level, as sight does.
std::optional<Headroom> headroom_next(const Ground& ground, CellPos cell, std::int64_t z, const Headroom& before) {
    cell.level = before.level;
    if (before.level <= 0 || ground.grid->at(cell).exists()) {
        return headroom_at(ground, cell, z);
    }
    const std::optional<Headroom> room = headroom_at(ground, cell, z);
    if (room && room->level > before.level) {
        return room;
    }
    return Headroom{before.floor, room ? room->ceiling : before.ceiling, before.level, true};
}

} // namespace

double fine_dot(FineVec one, FineVec other) {
    const auto product = [](std::int64_t a, std::int64_t b) { return static_cast<double>(a) * static_cast<double>(b); };
    return product(one.x, other.x) + product(one.y, other.y) + product(one.z, other.z);
}

double fine_length(FineVec vector) {
    return std::sqrt(fine_dot(vector, vector));
}

FineVec fine_scaled(FineVec vector, double factor) {
    const auto scaled = [&](std::int64_t part) { return std::llround(static_cast<double>(part) * factor); };
    return {scaled(vector.x), scaled(vector.y), scaled(vector.z)};
}

std::optional<Headroom> headroom_at(const Ground& ground, CellPos cell, std::int64_t z) {
    Headroom room{.ceiling = open_sky};
    Cell under;
    for (const std::int32_t level : ground.grid->levels()) {
        const Cell here = ground.grid->at({cell.x, cell.y, level});
        if (!here.exists()) {
            continue;
        }
        const std::int64_t surface = here.z() * fine_per_length;
        if (surface > z && level <= cell.level) {
            return std::nullopt; // The side of a ledge.
        }
        if (surface > z) {
            room.ceiling = surface;
            break;
        }
        under = here;
        room.floor = surface;
        room.level = level;
    }
    // Where the ground level or one below it has no cell, there is rock.
    if (!under.exists() || room.level < std::min(cell.level, 0) ||
        stops_shots(ground, {cell.x, cell.y, room.level}, under)) {
        return std::nullopt;
    }
    return room;
}

std::optional<double> sweep(const Ground& ground, FineVec from, FineVec step, Headroom& room) {
    CellPos cell = cell_of(to_whole(from).flat(), 0);
    SweepAxis across{from.x, step.x, cell.x};
    SweepAxis along{from.y, step.y, cell.y};
    while (across.crosses() || along.crosses()) {
        const std::int64_t lead = across.to_edge * along.span - along.to_edge * across.span;
        const bool to_column = across.crosses() && (lead <= 0 || !along.crosses());
        const bool to_row = along.crosses() && (lead >= 0 || !across.crosses());
        const double part = to_column ? across.part() : along.part();
        const std::int64_t z = from.z + std::llround(static_cast<double>(step.z) * part);
        if (const std::optional<double> met = sweep_upright(ground, cell, from, step, z, room)) {
            return met;
        }
        const CellPos next{cell.x + (to_column ? across.direction : 0), cell.y + (to_row ? along.direction : 0)};
        const bool is_pinched = to_column && to_row && !headroom_next(ground, {next.x, cell.y}, z, room) &&
                                !headroom_next(ground, {cell.x, next.y}, z, room);
        const std::optional<Headroom> beyond = is_pinched ? std::nullopt : headroom_next(ground, next, z, room);
        if (!beyond) {
            return part;
        }
        room = *beyond;
        cell = next;
        across.to_edge += to_column ? fine_per_cell : 0;
        along.to_edge += to_row ? fine_per_cell : 0;
    }
    return sweep_upright(ground, cell, from, step, from.z + step.z, room);
}

Vec last_clear_point(const Ground& ground, std::int32_t level, Vec from, Vec to) {
    constexpr Length stride = metre / 4;
    for (Vec point = to; !within(from, point, stride); point = point + scaled_to(from - point, stride)) {
        const CellPos position = cell_of(point, level);
        const Cell cell = ground.grid->at(position);
        if (cell.exists() && !stops_shots(ground, position, cell) && line_of_sight(ground, level, from, point)) {
            return point;
        }
    }
    return from;
}

} // namespace wildkeep::sim
