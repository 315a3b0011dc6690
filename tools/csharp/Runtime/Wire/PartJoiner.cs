using System;
using System.IO;
using System.Text;

namespace Wildkeep
{
    /// <summary>Joins the parts of long messages. Each method gives whether the message is now whole.</summary>
    internal sealed class PartJoiner
    {
        const byte BinaryPart = 0xc0, LastBinaryPart = 0xc1;

        MemoryStream joined;

        internal static bool IsBinaryPart(ArraySegment<byte> message) =>
            message.Count > 0 &&
                (message.Array[message.Offset] == BinaryPart || message.Array[message.Offset] == LastBinaryPart);

        internal bool Add(ArraySegment<byte> part, out ArraySegment<byte> whole) =>
            Add(part.Array, part.Offset + 1, part.Count - 1, part.Array[part.Offset] == LastBinaryPart, out whole);

        internal bool Add(PartMessage part, out ArraySegment<byte> whole)
        {
            byte[] piece = Encoding.UTF8.GetBytes(part.Text ?? throw new FormatException("A part has no text."));
            return Add(piece, 0, piece.Length, part.Last, out whole);
        }

        bool Add(byte[] bytes, int offset, int count, bool isLast, out ArraySegment<byte> whole)
        {
            joined = joined ?? new MemoryStream();
            if (joined.Length + count > Inbox.MaxWaitingBytes)
                throw new FormatException($"A message in parts is over {Inbox.MaxWaitingBytes >> 20} MiB long.");
            joined.Write(bytes, offset, count);
            whole = new ArraySegment<byte>(joined.GetBuffer(), 0, (int)joined.Length);
            joined = isLast ? null : joined;
            return isLast;
        }
    }
}
