using System;
using System.Globalization;

namespace Wildkeep.Tests
{
    static class JsonTests
    {
        internal static readonly Suite All = new Suite
        {
            { "JSON is read and written back, also where the decimal mark is a comma", RoundTrips },
            { "text that is not JSON is refused", RefusesBadText },
            { "names with one hash are told apart", TellsNamesApart },
            { "a value that JSON cannot hold, or of the wrong kind, is named", NamesBadValues },
        };

        static void RoundTrips()
        {
            CultureInfo usual = CultureInfo.CurrentCulture;
            CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            try
            {
                const string text =
                    "{\"a\":[0,-1.5,9007199254740991,1E-07,true,false,null,{},[]],\"é\\\"\":\"\\u000a\\\\🙂\"}";
                Check.Equal(JsonValue.Parse(text).ToString(), text);
                Check.Equal(JsonValue.Parse(" [ \"\\ud83d\\ude42\\/\\t\" ,\r\n2e+2 ] ").ToString(),
                    "[\"🙂/\\u0009\",200]");
            }
            finally
            {
                CultureInfo.CurrentCulture = usual;
            }
        }

        static void RefusesBadText()
        {
            string[] texts =
            {
                "", "{", "[1,]", "{\"a\":1,}", "{a:1}", "{\"a\" 1}", "01", "1.", "-", "+1", "1e", "1e999", "NaN", "tru",
                    "nul",
                "\"a", "\"\n\"", "\"\\x\"", "\"\\u12\"", "\"\\", "1 2", new string('[', 100000),
            };
            foreach (string text in texts)
                Check.Throws<FormatException>(() => JsonValue.Parse(text), "Bad JSON");
        }

        static void TellsNamesApart()
        {
            const string text = "[{\"Aa\":1,\"BB\":2},{\"Aa\":3,\"a\\\"b\":4,\"a\\\"c\":5}]";
            Check.Equal(JsonValue.Parse(text).ToString(), text);
        }

        static void NamesBadValues()
        {
            Check.Throws<ArgumentException>(() => new JsonArray { double.NaN }.ToString(), "NaN");
            Check.Throws<ArgumentException>(() => new JsonArray { long.MaxValue }.ToString(), "exactly");
            var loop = new JsonArray();
            loop.Add(loop);
            Check.Throws<ArgumentException>(() => loop.ToString(), "holds itself");
            Check.Throws<FormatException>(() => JsonValue.Parse("{}")["a"][3].AsInt(), "found Null");
            Check.Throws<FormatException>(() => JsonValue.Parse("1.5").AsInt(), "whole number");
            Check.Throws<FormatException>(() => JsonValue.Parse("3000000000").AsInt(), "whole number");
        }
    }
}
