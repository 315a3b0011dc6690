using System.Collections;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>A JSON array, as in <c>new JsonArray { 1, "two" }</c>.</summary>
    public sealed class JsonArray : JsonValue, IReadOnlyList<JsonValue>
    {
        readonly List<JsonValue> items = new List<JsonValue>();

        public JsonArray() : base(JsonKind.Array) { }

        public int Count => items.Count;

        /// <summary>An element, or <see cref="JsonValue.Null"/> if there is none there.</summary>
        public new JsonValue this[int index] => index >= 0 && index < items.Count ? items[index] : Null;

        public void Add(JsonValue item) => items.Add(item ?? Null);

        public IEnumerator<JsonValue> GetEnumerator() => items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
