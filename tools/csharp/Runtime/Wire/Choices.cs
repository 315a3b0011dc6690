using System;

namespace Wildkeep
{
    /// <summary>Converts between the wire and a generated enum, whose 0 is <c>Unknown</c>.</summary>
    internal static class Choices
    {
        internal static int Read(string[] names, string name) => Array.IndexOf(names, name) + 1;

        internal static int Read(string[] names, long index) => index >= 0 && index < names.Length ? (int)index + 1 : 0;

        internal static string Name(string[] names, int value, string parameter)
        {
            if (value < 1 || value > names.Length)
                throw new ArgumentException($"It must be one of: {string.Join(", ", names)}.", parameter);
            return names[value - 1];
        }
    }
}
