using System;

namespace Wildkeep
{
    /// <summary>Starts to connect, offering one WebSocket subprotocol, and returns without waiting.</summary>
    public delegate ITransport TransportFactory(Uri url, string subprotocol);

    public enum TransportState { Connecting, Open, Closed }

    /// <summary>
    /// One WebSocket. A session calls it only from the thread that uses the session, and no member may block.
    /// <c>Dispose</c> closes it.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>Once it is closed, the session still takes the messages that are waiting.</summary>
        TransportState State { get; }

        /// <summary>Why it has closed, or null if that is not known.</summary>
        Exception Error { get; }

        /// <summary>Sends a text message. It is called only after the transport has opened.</summary>
        void Send(string text);

        /// <summary>
        /// Takes the oldest whole message, with text as UTF-8. The bytes need last only until the next call.
        /// Every <see cref="Session.Poll"/> calls it, in any state, until it returns false.
        /// </summary>
        bool TryReceive(out ArraySegment<byte> message, out bool isText);
    }
}
