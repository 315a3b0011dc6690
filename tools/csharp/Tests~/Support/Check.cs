using System;
using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Wildkeep.Tests
{
    static class Check
    {
        internal static void That(bool holds, string complaint)
        {
            if (!holds)
                throw new Exception(complaint);
        }

        internal static void Equal<T>(T actual, T expected) =>
            That(EqualityComparer<T>.Default.Equals(actual, expected), $"Got {actual}, not {expected}.");

        internal static T Throws<T>(Action action, string words) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                That(thrown.Message.Contains(words), $"\"{thrown.Message}\" does not say \"{words}\".");
                return thrown;
            }
            throw new Exception($"No {typeof(T).Name} that says \"{words}\" was thrown.");
        }

        /// <summary>Looks only at the members that are expected, as tests/data/conformance.md says.</summary>
        internal static void Matches(JsonValue actual, JsonValue expected, string where, double tolerance = 1e-6)
        {
            bool holds = actual.Kind == expected.Kind;
            if (holds && expected is JsonObject members)
            {
                foreach (var member in members)
                    Matches(actual[member.Key], member.Value, $"{where}.{member.Key}", tolerance);
            }
            else if (holds && expected is JsonArray items)
            {
                holds = actual.AsArray().Count == items.Count;
                for (int i = 0; holds && i < items.Count; i++)
                    Matches(actual[i], items[i], $"{where}.{i}", tolerance);
            }
            else if (holds)
            {
                holds = expected.Kind == JsonKind.Number
                    ? Math.Abs(actual.AsDouble() - expected.AsDouble()) <= tolerance
                    : actual.ToString() == expected.ToString();
            }
            if (!holds)
                throw new Exception($"{where} is {actual}, not {expected}.");
        }

        /// <summary>Any object of the SDK's, with the names that the wire gives its properties.</summary>
        internal static JsonValue ToJson(object value)
        {
            if (value == null) return JsonValue.Null;
            if (value is JsonValue json) return json;
            if (value is string text) return text;
            if (value is bool flag) return flag;
            if (value is Enum) return SnakeCase(value.ToString());
            if (value is EntityId entity) return entity;
            if (value is ItemId item) return item;
            if (value.GetType().IsPrimitive) return Convert.ToDouble(value);

            var members = new JsonObject();
            if (value is IDictionary map)
            {
                foreach (DictionaryEntry entry in map)
                    members[entry.Key.ToString()] = ToJson(entry.Value);
                return members;
            }
            if (value is IEnumerable list)
            {
                var items = new JsonArray();
                foreach (object element in list)
                    items.Add(ToJson(element));
                return items;
            }
            foreach (var property in value.GetType().GetProperties())
                members[SnakeCase(property.Name)] = ToJson(property.GetValue(value));
            return members;
        }

        internal static string SnakeCase(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
    }
}
