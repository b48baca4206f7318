using System;

namespace Byway
{
    public enum NavMeshPathStatus
    {
        PathComplete,
        PathPartial,
        PathInvalid,
    }

    /// <summary>A place that a query of a <see cref="NavMeshWorld"/> found, with the fields of Unity's.</summary>
    public struct NavMeshHit
    {
        public Vec3 position;
        public Vec3 normal;
        public double distance;
        /// <summary>The bit of the area there.</summary>
        public long mask;
        public bool hit;
    }

    /// <summary>A path with the members of Unity's. Use one again and again, and it makes no garbage.</summary>
    public sealed class NavMeshPath : IDisposable
    {
        /// <summary>It also has the length, the cost, the links, and the reason that it is not complete.</summary>
        public NavPath Path { get; } = new NavPath();

        public NavMeshPathStatus status
        {
            get
            {
                var found = Path.Status;
                return found == PathStatus.Complete ? NavMeshPathStatus.PathComplete
                    : found == PathStatus.Invalid ? NavMeshPathStatus.PathInvalid
                    : NavMeshPathStatus.PathPartial;
            }
        }

        /// <summary>A new array each time.</summary>
        public Vec3[] corners => Path.GetCorners();

        /// <summary>Returns how many were written. <c>Path.GetCorners</c> says how many there are in all.</summary>
        public int GetCornersNonAlloc(Span<Vec3> results) => Math.Min(Path.GetCorners(results), results.Length);

        public void Dispose() => Path.Dispose();
    }
}
