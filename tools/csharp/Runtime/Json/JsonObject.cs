using System.Collections;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>A JSON object, as in <c>new JsonObject { ["page"] = 1 }</c>.</summary>
    public sealed class JsonObject : JsonValue, IReadOnlyCollection<KeyValuePair<string, JsonValue>>
    {
        readonly Dictionary<string, JsonValue> members = new Dictionary<string, JsonValue>();

        public JsonObject() : base(JsonKind.Object) { }

        public int Count => members.Count;

        /// <summary>A member, or <see cref="JsonValue.Null"/> if there is none of that name.</summary>
        public new JsonValue this[string name]
        {
            get => members.TryGetValue(name, out JsonValue value) ? value : Null;
            set => members[name] = value ?? Null;
        }

        public bool ContainsKey(string name) => members.ContainsKey(name);

        public IEnumerator<KeyValuePair<string, JsonValue>> GetEnumerator() => members.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
