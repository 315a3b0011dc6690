using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Wildkeep.Tests
{
    /// <summary>Reads what the server sent on the tour that tests/golden records, once in each encoding.</summary>
    static class GoldenTests
    {
        internal static readonly Suite All = new Suite
        {
            { "the generated types hold every field that the server sent on its tour", HoldEveryField },
            { "the tour's binary frames read as its JSON frames do", BinaryMatchesJson },
            { "a damaged frame is either read or refused as such", SurvivesDamage },
        };

        /// <summary>Each connection's messages from the server.</summary>
        static ILookup<string, string> Received(string file) =>
            File.ReadLines(TestRunner.SourcePath($"tests/golden/{file}"))
                .Select(line => line.Split(new[] { ' ' }, 3))
                .Where(words => words.Length == 3 && words[1] == "<")
                .ToLookup(words => words[0], words => words[2]);

        static IEnumerable<byte[]> BinaryFrames(IEnumerable<string> messages) =>
            messages.Where(message => message[0] != '{').Select(FakeTransport.FromHex);

        static JsonValue Decode(string text)
        {
            var json = new JsonReader();
            json.Start(new ArraySegment<byte>(Encoding.UTF8.GetBytes(text)));
            return Check.ToJson(ServerMessage.AnyFromJson(json));
        }

        static void HoldEveryField()
        {
            var types = new HashSet<string>();
            foreach (string text in Received("json.txt").SelectMany(messages => messages))
            {
                JsonValue sent = JsonValue.Parse(text);
                if (sent["type"].AsString() == "reply")
                    continue;
                types.Add(sent["type"].AsString());
                // A class stands for the type of a message, and for the kind of an event.
                JsonObject decoded = Decode(text).AsObject();
                decoded["type"] = sent["type"];
                for (int i = 0; !sent["events"][i].IsNull; i++)
                    decoded["events"][i].AsObject()["kind"] = sent["events"][i]["kind"];
                Check.Matches(decoded, sent, sent["type"].AsString());
            }
            Check.That(types.Count >= 10, $"The tour has only {string.Join(", ", types)}.");
        }

        static void BinaryMatchesJson()
        {
            ILookup<string, string> inJson = Received("json.txt");
            int count = 0;
            foreach (var connection in Received("binary.txt"))
            {
                var reader = new FrameReader();
                var actual = BinaryFrames(connection).Select(frame => reader.Read(new ArraySegment<byte>(frame)))
                    .Select(Check.ToJson).ToList();
                var expected = inJson[connection.Key].Where(text => text.StartsWith("{\"type\":\"frame\""))
                    .Select(Decode).ToList();
                Check.Matches(Check.ToJson(actual), Check.ToJson(expected), $"connection {connection.Key}",
                    tolerance: 0.002);
                count += actual.Count;
            }
            Check.That(count >= 100, $"The tour has only {count} frames.");
        }

        static void SurvivesDamage()
        {
            var random = new Random(1);
            List<byte[]> frames =
                BinaryFrames(Received("binary.txt").OrderBy(messages => messages.Count()).Last()).ToList();
            int refusals = 0;
            for (int round = 0; round < 500; round++)
            {
                var reader = new FrameReader();
                int victim = random.Next(frames.Count);
                foreach (byte[] frame in frames.Take(victim))
                    reader.Read(new ArraySegment<byte>(frame));
                var damaged = (byte[])frames[victim].Clone();
                damaged[random.Next(damaged.Length)] = (byte)random.Next(256);
                try
                {
                    reader.Read(new ArraySegment<byte>(damaged));
                }
                catch (FormatException)
                {
                    refusals++;
                }
            }
            Check.That(refusals > 100, $"Only {refusals} were refused.");
        }
    }
}
