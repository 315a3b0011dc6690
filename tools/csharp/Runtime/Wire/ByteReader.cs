using System;
using System.Text;

namespace Wildkeep
{
    /// <summary>
    /// Reads the basic types of docs/binary-protocol.md. Throws a FormatException if the bytes run out.
    /// </summary>
    internal sealed class ByteReader
    {
        static readonly ArraySegment<byte> EmptyObject = new ArraySegment<byte>(Encoding.UTF8.GetBytes("{}"));

        readonly JsonReader json = new JsonReader();
        byte[] bytes;
        int at;
        int end;

        internal bool IsDone => at == end;

        internal void Start(ArraySegment<byte> message)
        {
            bytes = message.Array;
            at = message.Offset;
            end = at + message.Count;
        }

        internal byte ReadByte() => at < end ? bytes[at++] : throw EndsTooSoon();

        internal long ReadUnsigned()
        {
            long number = 0;
            for (int shift = 0; shift < 70; shift += 7)
            {
                byte next = ReadByte();
                number |= (long)(next & 0x7f) << shift;
                if (next < 0x80)
                    return number;
            }
            throw new FormatException("A number in a frame is too long.");
        }

        internal long ReadSigned()
        {
            long folded = ReadUnsigned();
            return ((folded >> 1) & long.MaxValue) ^ -(folded & 1);
        }

        internal string ReadText()
        {
            ArraySegment<byte> text = ReadSized();
            return Encoding.UTF8.GetString(text.Array, text.Offset, text.Count);
        }

        /// <summary>A reader at the start of a text, which stands for <c>{}</c> if it is empty.</summary>
        internal JsonReader ReadJson()
        {
            ArraySegment<byte> text = ReadSized();
            json.Start(text.Count > 0 ? text : EmptyObject);
            return json;
        }

        ArraySegment<byte> ReadSized()
        {
            long size = ReadUnsigned();
            if (size < 0 || size > end - at)
                throw EndsTooSoon();
            at += (int)size;
            return new ArraySegment<byte>(bytes, at - (int)size, (int)size);
        }

        static FormatException EndsTooSoon() => new FormatException("A frame ends too soon.");
    }
}
