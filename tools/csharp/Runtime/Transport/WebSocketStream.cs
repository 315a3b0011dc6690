using System;
using System.Collections.Generic;
using System.IO;
using System.Security.Cryptography;
using System.Text;

namespace Wildkeep
{
    /// <summary>A client's side of RFC 6455 over a blocking stream. One thread may read while another writes.</summary>
    internal sealed class WebSocketStream
    {
        internal enum Opcode { Continuation = 0, Text = 1, Binary = 2, Close = 8, Ping = 9, Pong = 10 }

        const int Final = 0x80, Reserved = 0x70, Masked = 0x80;
        const int LongestShortLength = 125, TwoByteLength = 126, EightByteLength = 127;
        const int NoCloseCode = 1005;
        const string AcceptSuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        const int MaxHeaderBytes = 16 * 1024;

        static readonly RandomNumberGenerator Random = RandomNumberGenerator.Create();

        readonly Stream stream;
        readonly byte[] buffer = new byte[16 * 1024];
        int at, end;

        internal WebSocketStream(Stream stream) { this.stream = stream; }

        /// <summary>What a server must answer to a <c>Sec-WebSocket-Key</c>.</summary>
        internal static string AcceptFor(string key)
        {
            using (SHA1 sha1 = SHA1.Create())
                return Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + AcceptSuffix)));
        }

        internal void Handshake(Uri url, string subprotocol)
        {
            string key = Convert.ToBase64String(RandomBytes(16));
            string host = url.HostNameType == UriHostNameType.Dns ? url.IdnHost : url.Host;
            Write(Encoding.ASCII.GetBytes(
                $"GET {url.PathAndQuery} HTTP/1.1\r\nHost: {host}{(url.IsDefaultPort ? "" : ":" + url.Port)}\r\n" +
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
                $"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Protocol: {subprotocol}\r\n\r\n"));

            string[] lines = ReadHeader();
            if (!lines[0].StartsWith("HTTP/1.1 101", StringComparison.Ordinal))
                throw new IOException($"The server refused the WebSocket with \"{lines[0]}\".");
            if (FieldOf(lines, "Sec-WebSocket-Accept") != AcceptFor(key))
                throw new IOException("The server's Sec-WebSocket-Accept is wrong.");
        }

        /// <summary>
        /// Puts messages in the inbox, and asks for a pong to each ping. It ends only by an exception.
        /// </summary>
        internal void ReceiveAll(Inbox inbox, Action<byte[]> answerPing)
        {
            Opcode begun = Opcode.Continuation;
            while (true)
            {
                int first = ReadByte();
                long length = ReadLength();
                var opcode = (Opcode)(first & 0x0f);
                bool continues = opcode == Opcode.Continuation;
                if ((first & Reserved) != 0 || (opcode <= Opcode.Binary && continues == (begun == Opcode.Continuation)))
                    throw Malformed();
                if (opcode > Opcode.Binary)
                {
                    ReceiveControl(opcode, length, answerPing);
                    continue;
                }
                begun = continues ? begun : opcode;
                CopyTo(inbox, length);
                if ((first & Final) != 0)
                {
                    inbox.EndMessage(begun == Opcode.Text);
                    begun = Opcode.Continuation;
                }
            }
        }

        /// <summary>One whole frame, masked as a client's must be.</summary>
        internal static byte[] Frame(Opcode opcode, byte[] payload)
        {
            int lengthBytes = payload.Length <= LongestShortLength ? 0 : payload.Length <= ushort.MaxValue ? 2 : 8;
            int length = lengthBytes == 0 ? payload.Length : lengthBytes == 2 ? TwoByteLength : EightByteLength;
            var frame = new List<byte>(payload.Length + 14) { (byte)(Final | (int)opcode), (byte)(Masked | length) };
            for (int i = lengthBytes - 1; i >= 0; i--)
                frame.Add((byte)(((long)payload.Length >> (8 * i)) & 0xff));
            byte[] mask = RandomBytes(4);
            frame.AddRange(mask);
            for (int i = 0; i < payload.Length; i++)
                frame.Add((byte)(payload[i] ^ mask[i % 4]));
            return frame.ToArray();
        }

        internal void Write(byte[] bytes) => stream.Write(bytes, 0, bytes.Length);

        void ReceiveControl(Opcode opcode, long length, Action<byte[]> answerPing)
        {
            if (opcode < Opcode.Close || opcode > Opcode.Pong || length > LongestShortLength)
                throw Malformed();
            var payload = new byte[length];
            for (int i = 0; i < length; i++)
                payload[i] = ReadByte();
            if (opcode == Opcode.Ping)
                answerPing(payload);
            int code = length < 2 ? NoCloseCode : payload[0] << 8 | payload[1];
            if (opcode == Opcode.Close)
                throw new IOException($"The server closed the WebSocket with the code {code}.");
        }

        long ReadLength()
        {
            int first = ReadByte();
            if (first <= LongestShortLength)
                return first;
            if ((first & Masked) != 0)
                throw Malformed();
            long length = 0;
            for (int left = first == TwoByteLength ? 2 : 8; left > 0; left--)
                length = length << 8 | ReadByte();
            return length >= 0 ? length : throw Malformed();
        }

        string[] ReadHeader()
        {
            var header = new StringBuilder();
            while (header.Length < 4 || header.ToString(header.Length - 4, 4) != "\r\n\r\n")
            {
                if (header.Append((char)ReadByte()).Length > MaxHeaderBytes)
                    throw new IOException("The server's HTTP header is too long.");
            }
            return header.ToString().Split(new[] { "\r\n" }, StringSplitOptions.None);
        }

        static string FieldOf(string[] lines, string name) =>
            Array.Find(lines, line => line.StartsWith(name + ":", StringComparison.OrdinalIgnoreCase))
                ?.Substring(name.Length + 1).Trim();

        void CopyTo(Inbox inbox, long length)
        {
            while (length > 0)
            {
                int count = (int)Math.Min(length, Fill());
                inbox.Append(buffer, at, count);
                at += count;
                length -= count;
            }
        }

        byte ReadByte()
        {
            Fill();
            return buffer[at++];
        }

        /// <summary>Waits until there are unread bytes, and gives how many.</summary>
        int Fill()
        {
            if (at == end)
            {
                end = stream.Read(buffer, at = 0, buffer.Length);
                if (end == 0)
                    throw new EndOfStreamException("The server closed the connection.");
            }
            return end - at;
        }

        static byte[] RandomBytes(int count)
        {
            var bytes = new byte[count];
            lock (Random)
                Random.GetBytes(bytes);
            return bytes;
        }

        static IOException Malformed() => new IOException("The server sent a malformed WebSocket frame.");
    }
}
