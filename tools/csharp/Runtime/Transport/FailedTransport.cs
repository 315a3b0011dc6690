using System;

namespace Wildkeep
{
    /// <summary>
    /// Stands for a transport whose factory threw, so that this is handled like any failure to connect.
    /// </summary>
    internal sealed class FailedTransport : ITransport
    {
        internal FailedTransport(Exception error) { Error = error; }

        public TransportState State => TransportState.Closed;

        public Exception Error { get; }

        public void Send(string text) => throw new InvalidOperationException("The transport never opened.");

        public bool TryReceive(out ArraySegment<byte> message, out bool isText)
        {
            message = default(ArraySegment<byte>);
            isText = false;
            return false;
        }

        public void Dispose() { }
    }
}
