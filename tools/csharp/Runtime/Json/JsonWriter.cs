using System;
using System.Globalization;
using System.Text;

namespace Wildkeep
{
    /// <summary>Writes compact JSON, the same in every culture.</summary>
    internal static class JsonWriter
    {
        internal static string Write(JsonValue value)
        {
            var output = new StringBuilder();
            Write(output, value, 0);
            return output.ToString();
        }

        static void Write(StringBuilder output, JsonValue value, int depth)
        {
            if (depth > JsonReader.MaxDepth)
                throw new ArgumentException($"The JSON nests over {JsonReader.MaxDepth} deep, or holds itself.");
            switch (value.Kind)
            {
                case JsonKind.Null: output.Append("null"); break;
                case JsonKind.Bool: output.Append(value.AsBool() ? "true" : "false"); break;
                case JsonKind.Number: WriteNumber(output, value.AsDouble()); break;
                case JsonKind.String: WriteString(output, value.AsString()); break;
                case JsonKind.Array: WriteArray(output, value.AsArray(), depth + 1); break;
                case JsonKind.Object: WriteObject(output, value.AsObject(), depth + 1); break;
            }
        }

        static void WriteArray(StringBuilder output, JsonArray items, int depth)
        {
            output.Append('[');
            for (int i = 0; i < items.Count; i++)
                Write(output.Append(i == 0 ? "" : ","), items[i], depth);
            output.Append(']');
        }

        static void WriteObject(StringBuilder output, JsonObject members, int depth)
        {
            output.Append('{');
            string separator = "";
            foreach (var member in members)
            {
                WriteString(output.Append(separator), member.Key);
                Write(output.Append(':'), member.Value, depth);
                separator = ",";
            }
            output.Append('}');
        }

        static void WriteNumber(StringBuilder output, double number)
        {
            // "R" would give a large id an exponent, and the server would not take that for an integer.
            bool isWhole = number == Math.Floor(number) && Math.Abs(number) < 1e18;
            CultureInfo plain = CultureInfo.InvariantCulture;
            output.Append(isWhole ? ((long)number).ToString(plain) : number.ToString("R", plain));
        }

        static void WriteString(StringBuilder output, string text)
        {
            output.Append('"');
            foreach (char letter in text)
            {
                if (letter < ' ')
                    output.Append("\\u").Append(((int)letter).ToString("x4"));
                else
                    output.Append(letter == '"' || letter == '\\' ? "\\" : "").Append(letter);
            }
            output.Append('"');
        }
    }
}
