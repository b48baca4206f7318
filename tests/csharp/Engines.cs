// Stand-ins for the engines' vectors. With them, the conversions that only an engine's build has can at least be compiled.
#if UNITY_5_3_OR_NEWER
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }
}
#endif

#if GODOT
namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;

        public Vector3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }
}
#endif
