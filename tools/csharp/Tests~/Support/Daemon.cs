using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep.Tests
{
    /// <summary>
    /// The real server on loopback, with its own copy of the sample world, and the sessions that play it.
    /// </summary>
    sealed class Daemon : IDisposable
    {
        internal const string Password = "a long password";

        /// <summary>Generous, for a busy machine. A passing test never waits this long.</summary>
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        readonly string binary = TestRunner.Setting("WILDKEEP_BINARY");
        readonly string folder =
            Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"wildkeep-csharp-{Guid.NewGuid():N}")).FullName;
        readonly List<Session> sessions = new List<Session>();
        string address = "127.0.0.1:0";
        string tlsFlags = "";
        Process process;

        Daemon() { }

        /// <summary>It stays the same across a restart.</summary>
        internal string Url => $"{(tlsFlags == "" ? "ws" : "wss")}://{address}/ws";

        /// <summary>Plays a game to its end in a new world, which has the account "admin".</summary>
        internal static void Play(Func<Daemon, Task> game, Action<Daemon> prepare = null)
        {
            using (var daemon = new Daemon())
            {
                Run("cp", $"-r \"{TestRunner.SourcePath("content")}\" \"{daemon.folder}/content\"");
                // So that players are asked for no class.
                daemon.WriteContent("scripts/rules/welcome.lua", "return {}");
                prepare?.Invoke(daemon);
                Run(daemon.binary, $"account add admin --role admin --data \"{daemon.folder}/data\"", Password + "\n");
                daemon.Start();
                daemon.PollUntilDone(game(daemon));
            }
        }

        /// <summary>Runs a program to its end, and gives its output.</summary>
        internal static string Run(string program, string arguments, string input = "")
        {
            using (Process child = Launch(program, arguments))
            {
                Task<string> output = child.StandardOutput.ReadToEndAsync(), log = child.StandardError.ReadToEndAsync();
                child.StandardInput.Write(input);
                child.StandardInput.Close();
                if (!child.WaitForExit((int)Patience.TotalMilliseconds))
                    child.Kill();
                child.WaitForExit();
                Check.That(child.ExitCode == 0, $"{program} failed:\n{output.Result}{log.Result}");
                return output.Result;
            }
        }

        internal void WriteContent(string name, string text) => File.WriteAllText($"{folder}/content/{name}", text);

        /// <summary>A map of 16 by 16 cells. The segment has the rest of its fields.</summary>
        internal void AddMap(string id, JsonObject segment)
        {
            File.AppendAllText($"{folder}/content/world.toml", $"\n[[map]]\nid = \"{id}\"\nwidth = 16\nheight = 16\n");
            segment["id"] = segment["map"] = id;
            WriteContent($"segments/{id}.yaml", segment.ToString());
        }

        /// <summary>With a self-signed certificate.</summary>
        internal void UseTls()
        {
            Run("openssl", $"req -x509 -nodes -subj /CN=localhost -newkey rsa:2048 -out \"{folder}/cert.pem\" -keyout \"{folder}/key.pem\"");
            tlsFlags = $"--tls-certificate \"{folder}/cert.pem\" --tls-key \"{folder}/key.pem\"";
        }

        internal void Start()
        {
            process = Launch(binary, $"serve --content \"{folder}/content\" --data \"{folder}/data\" --listen {address} --guests {tlsFlags}");
            Task<string> log = process.StandardError.ReadToEndAsync();
            Match listening;
            do
            {
                string line =
                    process.StandardOutput.ReadLine() ?? throw new Exception($"The server stopped:\n{log.Result}");
                listening = Regex.Match(line, @"^listening on https?://(\S+)");
            } while (!listening.Success);
            address = listening.Groups[1].Value;
        }

        internal void Stop(string signal)
        {
            if (process != null && !process.HasExited)
                Run("sh", $"-c \"kill -{signal} {process.Id}\"");
            process?.WaitForExit();
        }

        internal Session NewSession(SessionOptions options = null)
        {
            sessions.Add(new Session(Url, options));
            return sessions[sessions.Count - 1];
        }

        internal async Task<Session> EnterAsAdmin(SessionOptions options = null)
        {
            Session admin = NewSession(options);
            await admin.LoginAsync("admin", Password);
            return admin;
        }

        /// <summary>Completes after the first poll that leaves the condition true.</summary>
        internal Task Until(Func<bool> holds)
        {
            var done = new TaskCompletionSource<bool>();
            Action check = null;
            check = () =>
            {
                if (!holds())
                    return;
                Polled -= check;
                done.SetResult(true);
            };
            Polled += check;
            return done.Task;
        }

        internal Task Pause(int milliseconds)
        {
            Stopwatch watch = Stopwatch.StartNew();
            return Until(() => watch.ElapsedMilliseconds >= milliseconds);
        }

        public void Dispose()
        {
            sessions.ForEach(session => session.Dispose());
            Stop("KILL");
            Directory.Delete(folder, recursive: true);
        }

        event Action Polled;

        static Process Launch(string program, string arguments) =>
            Process.Start(new ProcessStartInfo(program, arguments)
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            StandardOutputEncoding = Encoding.UTF8,
        });

        void PollUntilDone(Task game)
        {
            for (Stopwatch watch = Stopwatch.StartNew(); !game.IsCompleted; Thread.Sleep(2))
            {
                Check.That(watch.Elapsed < Patience, "The game did not end.");
                foreach (Session session in sessions.ToArray())
                    session.Poll();
                Polled?.Invoke();
            }
            game.GetAwaiter().GetResult();
        }
    }
}
