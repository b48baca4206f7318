// A user's first program: it bakes a box and crosses it.
using System;
using Byway;

static class Game
{
    static int Main()
    {
        string version = typeof(Scene).Assembly.GetName().Version.ToString(3);
        if (version != Navigation.Version())
        {
            Console.WriteLine($"The assembly has the version {version}, but its library has {Navigation.Version()}.");
            return 1;
        }
        var scene = new Scene();
        scene.AddBox(new Vec3(10, 1, 10), new ShapeDef { Position = new Vec3(0, -0.5, 0) });
        var world = new NavMeshWorld(Navigation.Bake(scene));
        var path = new NavMeshPath();
        world.CalculatePath(new Vec3(-3, 0, -4), new Vec3(3, 0, 4), NavMeshWorld.AllAreas, path);
        Console.WriteLine(FormattableString.Invariant($"Byway {version} found a path of length {path.Path.Length:F2}"));
        return 0;
    }
}
