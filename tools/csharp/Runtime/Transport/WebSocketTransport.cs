using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep
{
    /// <summary>A <see cref="ClientWebSocket"/> on the thread pool, for a client that needs an HTTP proxy.</summary>
    public sealed class WebSocketTransport : ITransport
    {
        /// <summary>How long the last messages and the closing handshake may take.</summary>
        internal const int ClosingMilliseconds = 2000;

        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly CancellationTokenSource abort = new CancellationTokenSource();
        readonly Inbox inbox = new Inbox();
        readonly ConcurrentQueue<string> outbox = new ConcurrentQueue<string>(); // A null asks to close.
        readonly SemaphoreSlim outboxCount = new SemaphoreSlim(0);
        volatile TransportState state = TransportState.Connecting;
        Exception error;

        /// <summary><paramref name="configure"/> may set a proxy, headers or certificates.</summary>
        public WebSocketTransport(Uri url, string subprotocol, Action<ClientWebSocketOptions> configure = null)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            throw new PlatformNotSupportedException("WebGL has no ClientWebSocket. Set SessionOptions.Transport.");
#else
            socket.Options.AddSubProtocol(subprotocol);
            configure?.Invoke(socket.Options);
            Task.Run(() => RunAsync(url));
#endif
        }

        public TransportState State => state;

        public Exception Error => Volatile.Read(ref error);

        public void Send(string text) => Enqueue(text ?? throw new ArgumentNullException(nameof(text)));

        public bool TryReceive(out ArraySegment<byte> message, out bool isText) =>
            inbox.TryTake(out message, out isText);

        /// <summary>Closes in the background, after what was sent has gone out.</summary>
        public void Dispose()
        {
            Enqueue(null);
            abort.CancelAfter(state == TransportState.Open ? ClosingMilliseconds : 0);
        }

        void Enqueue(string text)
        {
            outbox.Enqueue(text);
            outboxCount.Release();
        }

        void Fail(Exception cause) => Interlocked.CompareExchange(ref error, cause, null);

        async Task RunAsync(Uri url)
        {
            Task sending = Task.CompletedTask;
            try
            {
                using (abort.Token.Register(socket.Abort))
                {
                    await socket.ConnectAsync(url, abort.Token);
                    state = TransportState.Open;
                    sending = SendAllAsync();
                    await ReceiveAllAsync();
                }
            }
            catch (Exception cause)
            {
                Fail(cause);
            }
            state = TransportState.Closed;
            Dispose();
            await sending;
            socket.Dispose();
        }

        async Task ReceiveAllAsync()
        {
            var part = new ArraySegment<byte>(new byte[16 * 1024]);
            while (true)
            {
                // Abort ends this wait. A token would cost an allocation for each message.
                WebSocketReceiveResult result = await socket.ReceiveAsync(part, CancellationToken.None);
                if (result.MessageType == WebSocketMessageType.Close)
                    throw new IOException($"The server closed the WebSocket with {result.CloseStatus}.");
                inbox.Append(part.Array, 0, result.Count);
                if (result.EndOfMessage)
                    inbox.EndMessage(result.MessageType == WebSocketMessageType.Text);
            }
        }

        async Task SendAllAsync()
        {
            try
            {
                while (true)
                {
                    await outboxCount.WaitAsync();
                    if (!outbox.TryDequeue(out string text) || text == null)
                        break;
                    var bytes = new ArraySegment<byte>(Encoding.UTF8.GetBytes(text));
                    await socket.SendAsync(bytes, WebSocketMessageType.Text, true, abort.Token);
                }
                await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", abort.Token);
            }
            catch (Exception cause)
            {
                // Not at once: the server's reason for closing may still be unread.
                Fail(cause);
                abort.CancelAfter(ClosingMilliseconds);
            }
        }
    }
}
