using System;
using System.Text;

namespace Wildkeep
{
    public enum JsonKind { Null, Bool, Number, String, Array, Object }

    /// <summary>
    /// Any JSON, as in a custom call or an item's props. Strings, numbers and booleans convert to it implicitly.
    /// Each <c>As</c> method throws a <see cref="FormatException"/> if the value is of another kind.
    /// </summary>
    public class JsonValue
    {
        public static readonly JsonValue Null = new JsonValue(JsonKind.Null);
        static readonly JsonValue True = new JsonValue(JsonKind.Bool, 1);
        static readonly JsonValue False = new JsonValue(JsonKind.Bool);

        /// <summary>Up to here a double, and so every JSON library, holds an integer exactly.</summary>
        internal const long LargestInteger = (1L << 53) - 1;

        readonly double number;
        readonly string text;

        internal JsonValue(JsonKind kind, double number = 0, string text = null)
        {
            Kind = kind;
            this.number = number;
            this.text = text;
        }

        public JsonKind Kind { get; }

        public bool IsNull => Kind == JsonKind.Null;

        /// <summary>An object's member, or <see cref="Null"/> if this has none of that name.</summary>
        public JsonValue this[string name] => this is JsonObject members ? members[name] : Null;

        /// <summary>An array's element, or <see cref="Null"/> if this has none there.</summary>
        public JsonValue this[int index] => this is JsonArray items ? items[index] : Null;

        /// <exception cref="FormatException">The text is not JSON, or nests more than 64 deep.</exception>
        public static JsonValue Parse(string json)
        {
            var reader = new JsonReader();
            reader.Start(new ArraySegment<byte>(Encoding.UTF8.GetBytes(json)));
            JsonValue value = reader.ReadValue();
            reader.RequireEnd();
            return value;
        }

        public static implicit operator JsonValue(bool value) => value ? True : False;

        public static implicit operator JsonValue(string value) =>
            value == null ? Null : new JsonValue(JsonKind.String, text: value);

        public static implicit operator JsonValue(long value)
        {
            if (value < -LargestInteger || value > LargestInteger)
                throw new ArgumentException($"JSON cannot hold {value} exactly. Send it as a string.");
            return new JsonValue(JsonKind.Number, value);
        }

        public static implicit operator JsonValue(double value)
        {
            if (double.IsNaN(value) || double.IsInfinity(value))
                throw new ArgumentException($"JSON cannot hold the number {value}.");
            return new JsonValue(JsonKind.Number, value);
        }

        public bool AsBool() => Expect(JsonKind.Bool).number != 0;

        public double AsDouble() => Expect(JsonKind.Number).number;

        public long AsLong() => Whole(AsDouble(), LargestInteger);

        public int AsInt() => (int)Whole(AsDouble(), int.MaxValue);

        public string AsString() => Expect(JsonKind.String).text;

        public JsonArray AsArray() => (JsonArray)Expect(JsonKind.Array);

        public JsonObject AsObject() => (JsonObject)Expect(JsonKind.Object);

        /// <summary>The value as JSON text.</summary>
        public override string ToString() => JsonWriter.Write(this);

        JsonValue Expect(JsonKind wanted)
        {
            if (Kind != wanted)
                throw new FormatException($"Expected a JSON value of the kind {wanted}, but found {Kind}.");
            return this;
        }

        /// <summary>The number, if it fits an integer type whose largest value is given.</summary>
        internal static long Whole(double number, long largest)
        {
            if (number != Math.Floor(number) || number < -largest - 1 || number > largest)
                throw new FormatException($"Expected a whole number of at most {largest} in size, but found {number}.");
            return (long)number;
        }
    }
}
