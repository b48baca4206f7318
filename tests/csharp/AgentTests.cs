using System;
using System.Linq;
using Byway;

static class AgentTests
{
    static void Run(NavMeshWorld world, int steps)
    {
        for (int i = 0; i < steps; ++i)
        {
            world.Step(1.0 / 30);
        }
    }

    public static void TheWorldAnswersAsUnitysNavMeshDoes()
    {
        var world = new NavMeshWorld(MapTests.Walled());
        var path = new NavMeshPath();
        int mud = world.GetAreaFromName("mud");
        Check.That(world.CalculatePath(new Vec3(1, 2), new Vec3(19, 2), NavMeshWorld.AllAreas, path));
        Check.That(path.status == NavMeshPathStatus.PathComplete && path.corners.Length == 4);
        world.CalculatePath(new Vec3(1, 2), new Vec3(19, 2), ~(1 << mud), path);
        Check.Equal(path.status, NavMeshPathStatus.PathPartial);
        Check.That(!world.CalculatePath(new Vec3(-50, 2), new Vec3(19, 2), NavMeshWorld.AllAreas, path));

        Check.That(world.SamplePosition(new Vec3(10, 12), out var hit, 3, NavMeshWorld.AllAreas));
        Check.That(hit.position == new Vec3(10, 10) && hit.distance == 2 && hit.mask == 1 << mud);
        Check.That(world.Raycast(new Vec3(1, 2), new Vec3(19, 2), out hit, NavMeshWorld.AllAreas));
        Check.That(hit.distance == 8 && hit.normal == new Vec3(-1, 0) && hit.mask == 1);
        Check.That(!world.Raycast(new Vec3(1, 2), new Vec3(4, 6), out hit, NavMeshWorld.AllAreas) && hit.distance == 5);
        Check.That(world.FindClosestEdge(new Vec3(4, 1), out hit, NavMeshWorld.AllAreas) && hit.position == new Vec3(4, 0));
        world.SetAreaCost(mud, 4);
        Check.That(world.GetAreaCost(mud) == 4 && world.GetAreaFromName("sand") == -1);
    }

    public static void AnAgentStopsResumesAndArrivesOnce()
    {
        var world = new NavMeshWorld(MapTests.Walled(0.4));
        var agent = world.AddAgent(new AgentDef { Position = new Vec3(1, 2) });
        int arrivals = 0;
        agent.Arrived += it => ++arrivals;
        agent.speed = 2;
        agent.stoppingDistance = 0.1;
        agent.avoidancePriority = 10;
        Check.That(!agent.hasPath && agent.Def.Priority == 40 && agent.speed == 2);
        agent.destination = new Vec3(19, 2);
        Run(world, 30);
        Check.That(agent.hasPath && agent.isOnNavMesh && agent.pathStatus == NavMeshPathStatus.PathComplete);
        Check.Near(agent.velocity.Length, 2, 1e-3);
        agent.isStopped = true;
        Run(world, 30);
        Check.That(agent.velocity.Length == 0 && agent.remainingDistance > 20);
        agent.isStopped = false;
        Run(world, 500);
        Check.That(arrivals == 1 && (agent.nextPosition - agent.destination).Length <= 0.1);
        agent.Move(new Vec3(5, 1));
        Check.Near(agent.nextPosition.X, 19.6, 0.01);
    }

    public static void AnAgentWaitsOnALinkThatTheGameCrosses()
    {
        var world = new NavMeshWorld(MapTests.Walled(0.4));
        world.AddLink(new LinkDef { From = new Vec3(8, 2), To = new Vec3(12, 2) });
        var agent = world.AddAgent(new AgentDef { Position = new Vec3(1, 2) });
        agent.autoTraverseOffMeshLink = false;
        agent.SetDestination(new Vec3(19, 2));
        Run(world, 200);
        Check.That(agent.isOnOffMeshLink && agent.currentOffMeshLinkData.endPos == new Vec3(12, 2));
        agent.CompleteOffMeshLink();
        Run(world, 200);
        Check.Equal(agent.State.Travel, Travel.Arrived);
    }

    public static void ARaisedAgentAsksFromItsFeet()
    {
        var scene = new Scene();
        scene.AddBox(new Vec3(20, 1, 20), new ShapeDef { Position = new Vec3(0, -0.5, 0) });
        var world = new NavMeshWorld(Navigation.Bake(scene, new BakeSettings { Radius = 0.4, Height = 2 }));
        var agent = world.AddAgent(new AgentDef { Position = new Vec3(-8, 3, 1), BaseOffset = 3 });
        Run(world, 1);
        Check.That(agent.CalculatePath(new Vec3(8, 0, 1), new NavMeshPath()));
        Check.That(!agent.Raycast(new Vec3(-5, 0, 1), out var hit));
        Check.Near(hit.distance, 3, 0.01);
        Check.That(agent.FindClosestEdge(out hit));
        Check.Near(hit.distance, 1.6, 0.02);
        Check.Equal(agent.height, 2.0);
    }

    public static void AHandlerThatThrowsCostsNoOtherAgentItsEvent()
    {
        var world = new NavMeshWorld(MapTests.Walled(0.4));
        int arrivals = 0;
        foreach (int y in new[] { 2, 6 })
        {
            var agent = world.AddAgent(new AgentDef { Position = new Vec3(2, y) });
            agent.Arrived += it => throw new FormatException($"arrival {++arrivals}");
            agent.destination = agent.nextPosition;
        }
        Check.Throws<FormatException>(() => Run(world, 30), "arrival 1");
        Check.Equal(arrivals, 2);
    }

    public static void AMistakeLeavesAnAgentAsItWas()
    {
        var world = new NavMeshWorld(MapTests.Walled(0.4));
        var agent = world.AddAgent(new AgentDef { Position = new Vec3(1, 2) });
        var stranger = new NavMeshWorld(world.Mesh).AddAgent(new AgentDef());
        Check.Throws<ArgumentException>(() => world.RemoveAgent(stranger), "another world");
        Check.Throws<ArgumentException>(() => agent.Follow(stranger), "another world");
        Check.Throws<ArgumentOutOfRangeException>(() => agent.stoppingDistance = -1, "stopping distance");
        Check.That(agent.SetDestination(new Vec3(19, 2)));

        var costs = new[] { 1.0, 2.0 };
        agent.Def = new AgentDef { AreaCosts = costs };
        costs[1] = 7;
        Check.Equal(agent.GetAreaCost(1), 2.0);
    }

    public static void AFrameMakesNoGarbage()
    {
        var world = new NavMeshWorld(MapTests.Walled(0.4));
        var agents = Enumerable.Range(1, 8).Select(y => world.AddAgent(new AgentDef { Position = new Vec3(2, y) })).ToArray();
        var ids = agents.Select(it => it.Id).ToArray();
        var points = new Vec3[ids.Length];
        var states = new AgentState[ids.Length];
        var path = new NavMeshPath();
        var filter = new Filter { AreaCosts = new[] { 1.0, 3.0 }, CostFactor = passage => passage.Area + 1 };
        double sum = 0;
        agents[0].Happened += (agent, happened) => sum += happened.Position.X;
        agents[1].SetAreaCost(1, 2);
        Action<int> frame = tick =>
        {
            foreach (var agent in agents)
            {
                agent.SetDestination(new Vec3(tick % 200 < 100 ? 18 : 2, 5));
                agent.speed = 6;
                sum += agent.nextPosition.X + agent.remainingDistance + agent.radius + agent.height + (agent.hasPath ? 1 : 0);
                agent.Raycast(new Vec3(19, 1), out var hit);
            }
            world.Step(1.0 / 30);
            world.Crowd.GetPositions(ids, points);
            world.Crowd.GetStates(ids, states);
            world.CalculatePath(points[0], new Vec3(19, 2), filter, path);
            sum += path.GetCornersNonAlloc(points);
        };
        for (int tick = 0; tick < 200; ++tick)
        {
            frame(tick);
        }
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int tick = 0; tick < 400; ++tick)
        {
            frame(tick);
        }
        Check.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        Check.That(sum > 0);
    }
}
