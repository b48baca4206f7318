using System;
using Byway;

static class Chase
{
    static int Main()
    {
        var scene = new Scene();
        scene.AddBox(new Vec3(20, 1, 20), new ShapeDef { Position = new Vec3(0, -0.5, 0) }); // the floor
        scene.AddBox(new Vec3(1, 3, 8), new ShapeDef { Position = new Vec3(0, 1.5, 0) }); // a wall

        using (var mesh = Navigation.Bake(scene, new BakeSettings { Radius = 0.4 }))
        using (var world = new NavMeshWorld(mesh))
        {
            var guard = world.AddAgent(new AgentDef { Position = new Vec3(-8, 0, 1) });
            guard.speed = 5;
            guard.Arrived += agent => Console.WriteLine($"Arrived at {agent.nextPosition}");
            guard.SetDestination(new Vec3(8, 0, 1));

            for (int tick = 0; tick < 600; ++tick)
            {
                world.Step(1.0 / 60);
            }
            return guard.State.Travel == Travel.Arrived ? 0 : 1;
        }
    }
}
