using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Wildkeep.Tests
{
    /// <summary>Named tests, as in <c>{ "it adds", () => ... }</c>.</summary>
    sealed class Suite : Dictionary<string, Action>
    {
    }

    /// <summary>Runs every test, or those whose names hold an argument.</summary>
    static class TestRunner
    {
        internal static string SourcePath(string name) => Path.Combine(Setting("WILDKEEP_SOURCE_DIR"), name);

        internal static string Setting(string name) =>
            Environment.GetEnvironmentVariable(name) ?? throw new InvalidOperationException($"{name} is not set.");

        static int Main(string[] filters)
        {
            Suite[] suites =
            {
                JsonTests.All, ConformanceTests.All(), GoldenTests.All, SteeringTests.All(), SessionTests.All,
                TransportTests.All(), DaemonTests.All,
            };
            var tests = suites.SelectMany(suite => suite)
                .Where(test => filters.Length == 0 || filters.Any(test.Key.Contains)).ToList();
            int failures = 0;
            foreach (var test in tests)
            {
                Stopwatch watch = Stopwatch.StartNew();
                try
                {
                    test.Value();
                    Console.WriteLine($"ok      {test.Key} ({watch.ElapsedMilliseconds} ms)");
                }
                catch (Exception failure)
                {
                    failures++;
                    Console.WriteLine($"FAILED  {test.Key}\n{failure}");
                }
            }
            Console.WriteLine($"{tests.Count - failures} of {tests.Count} passed");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }
    }
}
