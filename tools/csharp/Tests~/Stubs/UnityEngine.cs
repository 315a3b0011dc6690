// The signatures of the little that the sample uses from Unity, so that its use of the SDK is compiled with no editor.

using System;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule }

    public struct Vector3
    {
        public Vector3(float x, float y, float z) { }

        public static Vector3 operator +(Vector3 left, Vector3 right) => left;
    }

    public class Object
    {
        public string name { get; set; }

        public static void Destroy(Object target) { }
    }

    public class GameObject : Object
    {
        public Transform transform { get; }

        public static GameObject CreatePrimitive(PrimitiveType type) => null;
    }

    public class Component : Object
    {
        public Transform transform { get; }
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }

        public void LookAt(Vector3 point) { }
    }

    public class MonoBehaviour : Component { }

    public static class Input
    {
        public static float GetAxisRaw(string axis) => 0;
    }

    public static class Debug
    {
        public static void Log(object message) { }

        public static void LogException(Exception exception) { }
    }
}
