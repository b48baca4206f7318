using System;

namespace Byway
{
    public partial struct Vec3
    {
        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Vec3 operator *(Vec3 a, double factor) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);

        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif

#if GODOT
        public static implicit operator Vec3(Godot.Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        public static implicit operator Godot.Vector3(Vec3 v) => new Godot.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }
}
