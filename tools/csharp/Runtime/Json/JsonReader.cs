using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Wildkeep
{
    /// <summary>
    /// Reads the JSON of RFC 8259 from UTF-8, one value at a time, and throws a FormatException at anything else.
    /// Members' names, booleans and whole numbers cost no allocation.
    /// </summary>
    internal sealed class JsonReader
    {
        /// <summary>A stack overflow cannot be caught, so nesting has a bound.</summary>
        internal const int MaxDepth = 64;

        const int MaxKnownNames = 1024, MaxKnownNameLength = 32;

        readonly Dictionary<int, string> namesByHash = new Dictionary<int, string>();
        byte[] bytes;
        int start;
        int at;
        int end;

        internal void Start(ArraySegment<byte> json)
        {
            bytes = json.Array;
            at = start = json.Offset;
            end = at + json.Count;
        }

        internal void RequireEnd()
        {
            if (Peek() >= 0)
                throw Expected("the end");
        }

        /// <summary>Enters an object. Gives its first member's name, or null if it has none.</summary>
        internal string FirstMember()
        {
            Require('{');
            return TakeAfterSpace('}') ? null : ReadName();
        }

        /// <summary>Once a member's value has been read: the next one's name, or null at the object's end.</summary>
        internal string NextMember() => HasNext('}') ? ReadName() : null;

        /// <summary>A member of the object that comes next, which is left unread.</summary>
        internal string PeekString(string member)
        {
            int objectStart = at;
            for (string name = FirstMember(); name != member; name = NextMember())
            {
                if (name == null)
                    throw Expected($"the member \"{member}\"");
                Skip();
            }
            string value = ReadString();
            at = objectStart;
            return value;
        }

        internal IReadOnlyList<T> ReadList<T>(Func<JsonReader, T> readItem)
        {
            var items = new List<T>();
            for (bool more = HasFirstItem(); more; more = HasNext(']'))
                items.Add(readItem(this));
            return items;
        }

        internal void Skip() => ReadValue();

        internal JsonValue ReadValue(int depth = 0)
        {
            switch (Peek())
            {
                case '{': return ReadObject(Deeper(depth));
                case '[': return ReadArray(Deeper(depth));
                case '"': return ReadString();
                case 't':
                case 'f': return ReadBool();
                default: return Take("null") ? JsonValue.Null : ReadDouble();
            }
        }

        internal bool ReadBool()
        {
            bool value = Peek() == 't';
            return Take(value ? "true" : "false") ? value : throw Expected("true or false");
        }

        internal int ReadInt() => (int)JsonValue.Whole(ReadDouble(), int.MaxValue);

        internal long ReadLong() => JsonValue.Whole(ReadDouble(), JsonValue.LargestInteger);

        internal double ReadDouble()
        {
            bool isNegative = TakeAfterSpace('-');
            int digitsStart = at;
            double size = Take('0') ? 0 : ReadDigits();
            int wholeEnd = at;
            if (Take('.'))
                ReadDigits();
            if (Take('e') || Take('E'))
            {
                if (!Take('+'))
                    Take('-');
                ReadDigits();
            }
            if (at > wholeEnd || size > JsonValue.LargestInteger)
            {
                string written = Decode(digitsStart, at);
                if (!double.TryParse(written, NumberStyles.Float, CultureInfo.InvariantCulture, out size) ||
                    double.IsInfinity(size))
                    throw Expected("a smaller number");
            }
            return isNegative ? -size : size;
        }

        internal string ReadString()
        {
            Require('"');
            StringBuilder unescaped = null;
            int from = at;
            while (!Take('"'))
            {
                if (at == end || bytes[at] < ' ')
                    throw Expected("a closing quote");
                if (bytes[at++] != '\\')
                    continue;
                unescaped = (unescaped ?? new StringBuilder()).Append(Decode(from, at - 1)).Append(ReadEscape());
                from = at;
            }
            string rest = Decode(from, at - 1);
            return unescaped == null ? rest : unescaped.Append(rest).ToString();
        }

        char ReadEscape()
        {
            if (Take('u'))
            {
                const NumberStyles hex = NumberStyles.AllowHexSpecifier;
                if (end - at < 4 ||
                    !ushort.TryParse(Decode(at, at + 4), hex, CultureInfo.InvariantCulture, out ushort code))
                    throw Expected("four hexadecimal digits");
                at += 4;
                return (char)code;
            }
            int known = at < end ? "\"\\/bfnrt".IndexOf((char)bytes[at]) : -1;
            if (known < 0)
                throw Expected("an escape");
            at++;
            return "\"\\/\b\f\n\r\t"[known];
        }

        /// <summary>A name that has been seen before is not made again.</summary>
        string ReadName()
        {
            Peek();
            int hash = 0;
            for (int i = at + 1; i < end && bytes[i] != '"'; i++)
                hash = unchecked(hash * 31 + bytes[i]);

            int nameStart = at;
            if (!namesByHash.TryGetValue(hash, out string name) || !(Take('"') && Take(name) && Take('"')))
            {
                at = nameStart;
                name = ReadString();
                bool isPlain = at - nameStart == name.Length + 2;
                if (isPlain && name.Length <= MaxKnownNameLength && namesByHash.Count < MaxKnownNames)
                    namesByHash[hash] = name;
            }
            Require(':');
            return name;
        }

        JsonObject ReadObject(int depth)
        {
            var members = new JsonObject();
            for (string name = FirstMember(); name != null; name = NextMember())
                members[name] = ReadValue(depth);
            return members;
        }

        JsonArray ReadArray(int depth)
        {
            var items = new JsonArray();
            for (bool more = HasFirstItem(); more; more = HasNext(']'))
                items.Add(ReadValue(depth));
            return items;
        }

        int Deeper(int depth) => depth < MaxDepth ? depth + 1 : throw Expected($"at most {MaxDepth} levels");

        bool HasFirstItem()
        {
            Require('[');
            return !TakeAfterSpace(']');
        }

        bool HasNext(char closing)
        {
            if (TakeAfterSpace(','))
                return true;
            Require(closing);
            return false;
        }

        double ReadDigits()
        {
            int from = at;
            double number = 0;
            while (at < end && bytes[at] >= '0' && bytes[at] <= '9')
                number = number * 10 + (bytes[at++] - '0');
            return at > from ? number : throw Expected("a number");
        }

        string Decode(int from, int to) => Encoding.UTF8.GetString(bytes, from, to - from);

        /// <summary>Skips white space, and gives the next byte or -1.</summary>
        int Peek()
        {
            while (at < end && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t'))
                at++;
            return at < end ? bytes[at] : -1;
        }

        bool Take(char letter)
        {
            bool found = at < end && bytes[at] == letter;
            at += found ? 1 : 0;
            return found;
        }

        bool Take(string word)
        {
            for (int i = 0; i < word.Length; i++)
            {
                if (at + i == end || bytes[at + i] != word[i])
                    return false;
            }
            at += word.Length;
            return true;
        }

        bool TakeAfterSpace(char letter) => Peek() == letter && Take(letter);

        void Require(char letter)
        {
            if (!TakeAfterSpace(letter))
                throw Expected($"'{letter}'");
        }

        FormatException Expected(string what) =>
            new FormatException($"Bad JSON: expected {what} at byte {at - start}.");
    }
}
