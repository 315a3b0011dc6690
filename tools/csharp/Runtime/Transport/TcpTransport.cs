using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Text;
using System.Threading;

namespace Wildkeep
{
    /// <summary>
    /// The default transport: a WebSocket on a plain socket, with two threads of its own. Unlike Mono's
    /// ClientWebSocket, it sends each request at once and allocates nothing to receive. It uses no HTTP proxy.
    /// </summary>
    public sealed class TcpTransport : ITransport
    {
        static readonly byte[] NormalClosure = { 0x03, 0xe8 };

        readonly Inbox inbox = new Inbox();
        readonly BlockingCollection<byte[]> outbox = new BlockingCollection<byte[]>(); // A null asks to close.
        readonly CancellationTokenSource abort = new CancellationTokenSource();
        volatile TransportState state = TransportState.Connecting;
        volatile Exception error;

        /// <summary>
        /// With no <paramref name="checkCertificate"/>, a <c>wss</c> server's must be one that the system trusts.
        /// </summary>
        public TcpTransport(Uri url, string subprotocol, RemoteCertificateValidationCallback checkCertificate = null)
        {
            StartThread("Wildkeep receiver", () => Run(url, subprotocol, checkCertificate));
        }

        public TransportState State => state;

        public Exception Error => error;

        public void Send(string text) =>
            outbox.Add(WebSocketStream.Frame(WebSocketStream.Opcode.Text, Encoding.UTF8.GetBytes(text)));

        public bool TryReceive(out ArraySegment<byte> message, out bool isText) =>
            inbox.TryTake(out message, out isText);

        /// <summary>Closes in the background, after what was sent has gone out.</summary>
        public void Dispose()
        {
            outbox.Add(null);
            abort.CancelAfter(state == TransportState.Open ? WebSocketTransport.ClosingMilliseconds : 0);
        }

        static void StartThread(string name, ThreadStart work) =>
            new Thread(work) { Name = name, IsBackground = true }.Start();

        static Stream Secure(Stream plain, Uri url, RemoteCertificateValidationCallback checkCertificate)
        {
            if (url.Scheme != "wss")
                return plain;
            var secure = new SslStream(plain, false, checkCertificate);
            // None leaves the version of TLS to the system.
            secure.AuthenticateAsClient(url.IdnHost, null, SslProtocols.None, checkCertificateRevocation: false);
            return secure;
        }

        void Run(Uri url, string subprotocol, RemoteCertificateValidationCallback checkCertificate)
        {
            try
            {
                using (var client = new TcpClient(url.IdnHost, url.Port) { NoDelay = true })
                using (abort.Token.Register(client.Close))
                using (Stream stream = Secure(client.GetStream(), url, checkCertificate))
                {
                    var socket = new WebSocketStream(stream);
                    socket.Handshake(url, subprotocol);
                    state = TransportState.Open;
                    StartThread("Wildkeep sender", () => SendAll(socket));
                    socket.ReceiveAll(inbox,
                        payload => outbox.Add(WebSocketStream.Frame(WebSocketStream.Opcode.Pong, payload)));
                }
            }
            catch (Exception cause)
            {
                error = cause;
            }
            state = TransportState.Closed;
            outbox.Add(null);
        }

        void SendAll(WebSocketStream socket)
        {
            try
            {
                for (byte[] frame = outbox.Take(); frame != null; frame = outbox.Take())
                    socket.Write(frame);
                socket.Write(WebSocketStream.Frame(WebSocketStream.Opcode.Close, NormalClosure));
            }
            catch (Exception)
            {
                // The receiver reports the end, once it has read the server's reason for it.
                abort.CancelAfter(WebSocketTransport.ClosingMilliseconds);
            }
        }
    }
}
