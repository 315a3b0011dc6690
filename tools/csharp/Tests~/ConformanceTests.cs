using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Wildkeep.Tests
{
    /// <summary>The cases that every SDK must pass. tests/data/conformance.md describes their steps.</summary>
    sealed class ConformanceTests
    {
        static readonly JsonValue Data =
            JsonValue.Parse(File.ReadAllText(TestRunner.SourcePath("tests/data/conformance.json")));

        readonly FakeServer server;
        readonly Session session;
        readonly Dictionary<string, Task> results = new Dictionary<string, Task>();
        readonly List<JsonValue> heard = new List<JsonValue>();
        readonly List<SessionStatus> statuses = new List<SessionStatus>();
        readonly List<double> corrections = new List<double>();
        readonly List<object> endings = new List<object>();

        ConformanceTests(FakeServer server)
        {
            this.server = server;
            session = server.Session;
        }

        internal static Suite All()
        {
            var suite = new Suite();
            foreach (var test in Data["cases"].AsObject())
                suite.Add($"conformance: {test.Key}",
                    () => new ConformanceTests(new FakeServer()).Listen().Play(test.Value));
            return suite;
        }

        /// <summary>Runs some shared steps for another test.</summary>
        internal static FakeServer Do(string name, FakeServer server)
        {
            new ConformanceTests(server).Play(Data["shared"][name]);
            return server;
        }

        ConformanceTests Listen()
        {
            session.StatusChanged += statuses.Add;
            session.Ended += ending => endings.Add(new { Reason = (object)ending.Reason ?? "refused", ending.Text });
            session.Reconciled += corrections.Add;
            session.SpaceReceived += space => heard.Add(Check.ToJson(space));
            session.FrameReceived += frame => heard.Add(Check.ToJson(frame));
            session.CustomReceived += custom => heard.Add(Check.ToJson(custom));
            return this;
        }

        void Play(JsonValue steps)
        {
            for (int i = 0; i < steps.AsArray().Count; i++)
            {
                Take(steps[i], $"step {i + 1}");
                session.Poll();
            }
        }

        void Take(JsonValue step, string where)
        {
            var first = step.AsObject().First();
            JsonValue value = first.Value;
            switch (first.Key)
            {
                case "do": Play(Data["shared"][value.AsString()]); break;
                case "call": results[value.AsString()] = Call(value.AsString(), step["fields"]); break;
                case "close": session.Close(); break;
                case "server": server.Newest.Deliver(value.ToString()); break;
                case "text": server.Newest.Deliver(value.AsString()); break;
                case "binary": server.Newest.Deliver(FakeTransport.FromHex(value.AsString())); break;
                case "reply": server.Newest.Answer(value.AsString(), true, step["fields"]); break;
                case "refuse":
                    var error = new JsonObject { ["code"] = step["code"], ["message"] = "No." };
                    server.Newest.Answer(value.AsString(), false, new JsonObject { ["error"] = error });
                    break;
                case "drop": server.Newest.State = TransportState.Closed; break;
                case "wait": server.Wait(value.AsInt()); break;
                case "connects_between":
                    int before = server.Transports.Count;
                    int waited = server.Wait(value[1].AsInt(), () => server.Transports.Count > before);
                    Check.That(server.Transports.Count > before && waited >= value[0].AsInt(),
                        $"{where} waited {waited} ms.");
                    break;
                case "sent": Check.Matches(server.Newest.Sent.Dequeue(), value, where); break;
                case "cell":
                    Cell? cell =
                        session.View.Terrain.CellAt(value[0].AsDouble(), value[1].AsDouble(), value[2].AsInt());
                    Check.Matches(Check.ToJson(cell), step["is"], where);
                    break;
                case "room":
                    var place = new Place(value[0].AsDouble(), value[1].AsDouble(), value[2].AsInt());
                    Check.Matches(session.View.Terrain.RoomAt(place)?.Id, step["is"], where);
                    break;
                case "expect":
                    Check.Matches(Check.ToJson(State()), value, where);
                    if (!value["heard"].IsNull)
                        heard.Clear();
                    break;
                default: throw new Exception($"{where} is of an unknown kind.");
            }
        }

        /// <summary>Calls the op's own method, so that its parameters are tested too.</summary>
        Task Call(string op, JsonValue fields)
        {
            MethodInfo method =
                typeof(Session).GetMethods().Single(known => Check.SnakeCase(known.Name) == op + "_async");
            object[] arguments = method.GetParameters()
                .Select(parameter => Argument(fields[Check.SnakeCase(parameter.Name)], parameter.ParameterType))
                .ToArray();
            return (Task)method.Invoke(session, arguments);
        }

        static object Argument(JsonValue value, Type type)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (value.IsNull) return null;
            if (type == typeof(JsonValue)) return value;
            if (type == typeof(string)) return value.AsString();
            if (type == typeof(bool)) return value.AsBool();
            if (type.IsEnum) return Enum.Parse(type, value.AsString(), ignoreCase: true);
            return type.IsPrimitive
                ? Convert.ChangeType(value.AsDouble(), type)
                : Activator.CreateInstance(type, value.AsLong());
        }

        static object Outcome(Task task)
        {
            if (task.Exception?.InnerException is RequestException error)
                return new { Error = error.Code, error.Message };
            if (!task.IsCompleted)
                return "pending";
            object reply = task.GetType().GetProperty("Result").GetValue(task);
            return reply is bool ? new object() : reply;
        }

        object State()
        {
            View view = session.View;
            Dealings dealings = session.Dealings;
            List<Entity> entities = view.Entities.OrderBy(entity => entity.Id.Value).ToList();
            return new
            {
                session.Status, session.Stalled, session.Tick, session.Self, statuses, endings, corrections, heard,
                    entities,
                view.Pack, view.Abilities, view.Party, view.Sky, view.Sheet, view.Speed, view.Effects,
                view.Marks, view.Contents, view.Storages, Doors = view.Terrain?.Doors,
                dealings.Dialogue, dealings.Trade, dealings.TradeRequests, dealings.Channels,
                Results = results.ToDictionary(result => result.Key, result => Outcome(result.Value)),
                Connections = server.Transports.Count,
                Open = server.Transports.Count(transport => !transport.IsDisposed),
                Subprotocol = server.Transports.LastOrDefault()?.Subprotocol,
                Places = entities.Select(session.PlaceOf),
                Drawn = entities.Select(session.Draw)
                    .Select(drawn => new { drawn.Place.X, drawn.Place.Y, drawn.Yaw, drawn.Moving }),
                Taken = entities.Select(entity => entity.Id).Where(session.Pending.IsTaken),
                Casting = session.Pending.Cast?.Id,
                ReadyAt = view.Abilities.Select(session.Pending.ReadyAt),
                Resources = view.Resources.Select(resource => resource.ValueAt(session.Tick)),
                Space = view.Terrain?.Space.Id,
                Quests = dealings.Quests.Values.ToList(),
                Finished = dealings.Finished.OrderBy(name => name),
            };
        }
    }
}
