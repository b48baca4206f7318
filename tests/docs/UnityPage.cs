// Runs Byway's side of docs/unity.md, which `./dev test packages` puts after the marked line.
using System;
using Byway;

static class UnityPage
{
    // Stand-ins for what the page takes from Unity.
    static class Time
    {
        public const float deltaTime = 1f / 60;
    }

    sealed class Transform
    {
        public Vec3 position;
    }

    static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"On the Unity page it is not true that {what}.");
        }
    }

    static void Main()
    {
        // Unity's front faces are clockwise, as these are from above, with x to the right and z ahead.
        Vec3[] vertices = { new Vec3(-10, 0, -10), new Vec3(-10, 0, 10), new Vec3(10, 0, 10), new Vec3(10, 0, -10) };
        uint[] indices = { 0, 1, 2, 0, 2, 3 };
        Vec3 start = new Vec3(-8, 0, 0), goal = new Vec3(8, 0, 0), click = new Vec3(3, 1.5, 4);
        Vec3 ledge = new Vec3(-8, 0, 8), landing = new Vec3(8, 0, 8);
        var transform = new Transform();
        int arrivals = 0;
        Action OnArrived = () => ++arrivals;

        // THE PAGE

        for (int tick = 0; tick < 600; ++tick)
        {
            Update();
        }
        Expect(reachable && Math.Abs(path.Path.Length - 16) < 0.01, "the path is straight");
        Expect(nearGround && Math.Abs(hit.distance - 1.5) < 0.01, "the click is over the floor");
        Expect(world.Raycast(start, goal, out hit, NavMeshWorld.AllAreas), "the crate carves");
        Expect(arrivals == 1 && (transform.position - goal).Length <= 1.01, "the agent arrives once");
        mesh.RemoveObstacle(crate);
        world.RemoveLink(link);
    }
}
