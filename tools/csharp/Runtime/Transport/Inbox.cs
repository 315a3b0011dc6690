using System;
using System.Collections.Generic;
using System.IO;

namespace Wildkeep
{
    /// <summary>
    /// Passes messages from the thread that receives them to the one that polls, in buffers that are reused.
    /// </summary>
    internal sealed class Inbox
    {
        /// <summary>A game that stops polling loses its connection, not its memory.</summary>
        internal const int MaxWaitingBytes = 16 * 1024 * 1024;

        /// <summary>A buffer is kept for reuse only up to this size, and only this many are.</summary>
        const int MaxSpareBytes = 64 * 1024, MaxSpares = 32;

        sealed class Message : MemoryStream
        {
            internal bool IsText;
        }

        readonly Queue<Message> waiting = new Queue<Message>(); // Also the lock.
        readonly Stack<Message> spares = new Stack<Message>();
        Message arriving = new Message();
        Message lent;
        long waitingBytes;

        internal void Append(byte[] bytes, int offset, int count)
        {
            lock (waiting)
            {
                waitingBytes += count;
                if (waitingBytes > MaxWaitingBytes)
                    throw new IOException($"Over {MaxWaitingBytes >> 20} MiB of messages were waiting for Poll.");
            }
            arriving.Write(bytes, offset, count);
        }

        internal void EndMessage(bool isText)
        {
            arriving.IsText = isText;
            lock (waiting)
            {
                waiting.Enqueue(arriving);
                arriving = spares.Count > 0 ? spares.Pop() : new Message();
            }
            arriving.SetLength(0);
        }

        /// <summary>The bytes last until the next call.</summary>
        internal bool TryTake(out ArraySegment<byte> bytes, out bool isText)
        {
            lock (waiting)
            {
                if (lent != null && lent.Capacity <= MaxSpareBytes && spares.Count < MaxSpares)
                    spares.Push(lent);
                lent = waiting.Count > 0 ? waiting.Dequeue() : null;
                waitingBytes -= lent?.Length ?? 0;
            }
            isText = lent != null && lent.IsText;
            bytes = lent == null
                ? default(ArraySegment<byte>)
                : new ArraySegment<byte>(lent.GetBuffer(), 0, (int)lent.Length);
            return lent != null;
        }
    }
}
