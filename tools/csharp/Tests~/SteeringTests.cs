using System.IO;
using System.Linq;

namespace Wildkeep.Tests
{
    /// <summary>The port of steering, against the vectors that the server has written.</summary>
    static class SteeringTests
    {
        const int Size = Protocol.ChunkSize;

        static readonly JsonValue Vectors =
            JsonValue.Parse(File.ReadAllText(TestRunner.SourcePath("tests/data/steering_vectors.json")));

        internal static Suite All()
        {
            var suite = new Suite { { "steering makes the server's direction of every input", MatchesDirections } };
            foreach (JsonValue map in Some(Vectors["maps"]))
                suite.Add($"steering takes the server's every step: {map["name"].AsString()}", () => MatchesWalks(map));
            return suite;
        }

        static JsonArray Some(JsonValue list)
        {
            Check.That(list.AsArray().Count > 0, "There are no vectors.");
            return list.AsArray();
        }

        static Vector VectorOf(JsonValue pair) => new Vector(pair[0].AsLong(), pair[1].AsLong());

        static JsonValue PairOf(Vector vector) => new JsonArray { vector.X, vector.Y };

        static void MatchesDirections()
        {
            foreach (JsonValue entry in Some(Vectors["directions"]))
            {
                Vector direction = Steering.DirectionOf(entry["input"][0].AsDouble(), entry["input"][1].AsDouble());
                Check.Matches(PairOf(direction), entry["direction"], entry["input"].ToString());
            }
        }

        static void MatchesWalks(JsonValue map)
        {
            TerrainMap terrain = TerrainOf(map);
            foreach (JsonValue walk in Some(map["walks"]))
            {
                Vector position = VectorOf(walk["from"]);
                foreach (JsonValue expected in Some(walk["path"]))
                {
                    position = Steering.Step(terrain, position, 0, VectorOf(walk["direction"]), walk["speed"].AsInt());
                    Check.Matches(PairOf(position), expected, $"The walk from {walk["from"]}");
                }
            }
        }

        /// <summary>As the server would send it, in the four chunks around 0, 0.</summary>
        static TerrainMap TerrainOf(JsonValue map)
        {
            var kinds = Vectors["terrains"].AsArray().Select(kind => new TerrainKind
            {
                Movement = (TerrainMovement)Choices.Read(WireNames.TerrainMovement, kind["movement"].AsString()),
                Cost = kind["cost"].AsDouble() / 1000,
            });
            var terrain =
                new TerrainMap(new SpaceMessage { Terrains = kinds.ToList(), Swimming = map["swimming"].AsBool() });
            var blocked = map["blocked"].AsArray()
                .Select(cell => new CellPosition { X = cell["x"].AsInt(), Y = cell["y"].AsInt() });
            var doors = map["doors"].AsArray().Select(door => new Door
            {
                X = door["x"].AsInt(),
                Y = door["y"].AsInt(),
                State = (DoorState)Choices.Read(WireNames.DoorState, door["state"].AsString()),
            });
            for (int corner = 0; corner < 4; corner++)
            {
                int x = -Size * (corner % 2), y = -Size * (corner / 2);
                var level = new ChunkLevel
                {
                    Terrain = Cut(map, "terrain", x, y).SelectMany(kind => new[] { kind ?? -1, 1 }).ToList(),
                    Heights =
                        Cut(map, "heights", x, y).SelectMany(tenths => new[] { (tenths ?? 0) / 10.0, 1 }).ToList(),
                };
                terrain.Add(new Chunk { X = x, Y = y, Levels = new[] { level }, Blocked = blocked.ToList(),
                    Doors = doors.ToList() });
            }
            return terrain;
        }

        /// <summary>One chunk's cells from a layer of the map, with null beyond its edges.</summary>
        static int?[] Cut(JsonValue map, string layer, int x, int y) => Enumerable.Range(0, Size * Size).Select(i =>
        {
            int column = x + i % Size - map["x"].AsInt(), row = y + i / Size - map["y"].AsInt(),
                width = map["width"].AsInt();
            JsonValue value = column >= 0 && column < width ? map[layer][row * width + column] : JsonValue.Null;
            return value.IsNull ? (int?)null : value.AsInt();
        }).ToArray();
    }
}
