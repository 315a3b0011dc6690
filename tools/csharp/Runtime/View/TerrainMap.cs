using System;
using System.Collections.Generic;
using System.Linq;

namespace Wildkeep
{
    /// <summary>One square metre of one floor.</summary>
    public struct Cell
    {
        internal Cell(TerrainKind terrain, double height, bool roofed)
        {
            Terrain = terrain;
            Height = height;
            Roofed = roofed;
        }

        public TerrainKind Terrain { get; }

        /// <summary>Of the surface, in metres.</summary>
        public double Height { get; }

        /// <summary>Whether it is under a roof or a higher floor.</summary>
        public bool Roofed { get; }
    }

    /// <summary>The cells and fixtures of one space, as far as the server has sent them.</summary>
    public sealed class TerrainMap
    {
        const int Size = Protocol.ChunkSize;

        /// <summary>
        /// Nothing further than this many metres is in view, and a chunk is sent again when it comes back.
        /// </summary>
        const double ForgetBeyond = 96;

        sealed class KnownChunk
        {
            internal Chunk Chunk;
            internal readonly Dictionary<int, Cell[]> CellsByLevel = new Dictionary<int, Cell[]>();
        }

        readonly Dictionary<long, KnownChunk> chunks = new Dictionary<long, KnownChunk>();

        internal TerrainMap(SpaceMessage space)
        {
            Space = space;
            Art = space.Art != null ? new ArtMap(space.Art) : null;
        }

        public SpaceMessage Space { get; }

        /// <summary>What a Tiled map looks like. Null for any other space.</summary>
        public ArtMap Art { get; }

        /// <summary>Each has its doors, exits, stairs, buildings, rooms and objects.</summary>
        public IEnumerable<Chunk> Chunks => chunks.Values.Select(known => known.Chunk);

        /// <summary>Every known door, with its present state.</summary>
        public IEnumerable<Door> Doors => Chunks.SelectMany(chunk => chunk.Doors);

        /// <summary>The levels that have any cell, lowest first.</summary>
        public IEnumerable<int> Levels =>
            chunks.Values.SelectMany(known => known.CellsByLevel.Keys).Distinct().OrderBy(level => level);

        /// <summary>The chunk that holds a position, or null if it has not been sent.</summary>
        public Chunk ChunkAt(double x, double y) =>
            chunks.TryGetValue(KeyOf(x, y), out KnownChunk known) ? known.Chunk : null;

        /// <summary>The cell that holds a position, or null if there is none or it has not been sent.</summary>
        public Cell? CellAt(double x, double y, int level)
        {
            if (!chunks.TryGetValue(KeyOf(x, y), out KnownChunk known) ||
                !known.CellsByLevel.TryGetValue(level, out Cell[] cells))
                return null;
            Cell cell = cells[WithinChunk(y) * Size + WithinChunk(x)];
            return cell.Terrain != null ? cell : (Cell?)null;
        }

        /// <summary>
        /// Whether a resource node or a locked door keeps walkers out of the cell that holds a position.
        /// </summary>
        public bool IsBarred(double x, double y, int level)
        {
            Chunk chunk = ChunkAt(x, y);
            double column = Math.Floor(x), row = Math.Floor(y);
            for (int i = 0; i < chunk?.Blocked.Count; i++)
            {
                CellPosition cell = chunk.Blocked[i];
                if (cell.X == column && cell.Y == row && cell.Level == level)
                    return true;
            }
            for (int i = 0; i < chunk?.Doors.Count; i++)
            {
                Door door = chunk.Doors[i];
                if (door.X == column && door.Y == row && door.Level == level && door.State == DoorState.Locked)
                    return true;
            }
            return false;
        }

        /// <summary>The smallest room that holds a place, or null.</summary>
        public Room RoomAt(Place place)
        {
            IReadOnlyList<Room> rooms = ChunkAt(place.X, place.Y)?.Rooms ?? Array.Empty<Room>();
            Room smallest = null;
            for (int i = 0; i < rooms.Count; i++)
            {
                if (Holds(rooms[i], place) && (smallest == null || AreaOf(rooms[i]) < AreaOf(smallest)))
                    smallest = rooms[i];
            }
            return smallest;
        }

        internal void Add(Chunk chunk)
        {
            var known = new KnownChunk { Chunk = chunk };
            foreach (ChunkLevel level in chunk.Levels)
            {
                int[] kinds = Expand(level.Terrain, count => count, -1);
                double[] heights = Expand(level.Heights, count => (int)count, 0);
                int[] roofed = Expand(level.Roofed, count => count, 0);
                var cells = new Cell[Size * Size];
                for (int i = 0; i < cells.Length; i++)
                {
                    if (kinds[i] >= 0 && kinds[i] < Space.Terrains.Count)
                        cells[i] = new Cell(Space.Terrains[kinds[i]], heights[i], roofed[i] == 1);
                }
                known.CellsByLevel[level.Level] = cells;
            }
            chunks[KeyOf(chunk.X, chunk.Y)] = known;
        }

        internal void SetDoor(DoorMessage change)
        {
            foreach (Door door in Doors)
            {
                if (door.Id == change.Id)
                    door.State = change.State;
            }
        }

        /// <summary>Keeps memory bounded on a long walk. <paramref name="forgotten"/> must come empty.</summary>
        internal void ForgetFarFrom(Place place, List<Chunk> forgotten)
        {
            foreach (KnownChunk known in chunks.Values)
            {
                if (place.DistanceTo(new Place(known.Chunk.X + Size / 2, known.Chunk.Y + Size / 2, 0)) > ForgetBeyond)
                    forgotten.Add(known.Chunk);
            }
            foreach (Chunk chunk in forgotten)
                chunks.Remove(KeyOf(chunk.X, chunk.Y));
        }

        /// <summary>Spreads pairs of a value and a count over a chunk's cells.</summary>
        internal static T[] Expand<T>(IReadOnlyList<T> runs, Func<T, int> asCount, T missing)
        {
            var values = new T[Size * Size];
            int filled = 0;
            for (int i = 0; i + 1 < runs.Count; i += 2)
            {
                for (int left = asCount(runs[i + 1]); left > 0 && filled < values.Length; left--)
                    values[filled++] = runs[i];
            }
            while (filled < values.Length)
                values[filled++] = missing;
            return values;
        }

        static long KeyOf(double x, double y) => ((long)Math.Floor(x / Size) << 32) + (long)Math.Floor(y / Size);

        static int WithinChunk(double coordinate) => (int)((long)Math.Floor(coordinate) & (Size - 1));

        static bool Holds(Room room, Place place) =>
            room.Level == place.Level && place.X >= room.X1 && place.X < room.X2 + 1 && place.Y >= room.Y1 &&
                place.Y < room.Y2 + 1;

        static long AreaOf(Room room) => (room.X2 - room.X1 + 1L) * (room.Y2 - room.Y1 + 1L);
    }
}
