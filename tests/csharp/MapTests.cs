using System;
using System.IO;
using System.Linq;
using System.Threading;
using Byway;

static class MapTests
{
    /// <summary>A floor from 0,0 to 20,10, with a wall from 9,0 to 11,8 and mud over it. From 1,2 to 19,2 is 22.</summary>
    internal static NavMesh Walled(double radius = 0)
    {
        using (var scene = new Scene(Space.Flat))
        {
            scene.AddBox(new Vec3(20, 10), new ShapeDef { Position = new Vec3(10, 5) });
            scene.AddBox(new Vec3(2, 8), new ShapeDef { Position = new Vec3(10, 4), Role = Role.Wall, Layer = "mür" });
            scene.AddBox(new Vec3(2, 2), new ShapeDef { Position = new Vec3(10, 9), Role = Role.Paint, Area = scene.DefineArea("mud") });
            Check.Equal(scene.GetLayers().Single(), "mür");
            return Navigation.Bake(scene, new BakeSettings { Radius = radius });
        }
    }

    public static void StructsStartWithTheLibrarysDefaults()
    {
        Check.Equal(default(BakeSettings).Height, 1.8);
        var link = new LinkDef { Cost = 3 };
        Check.That(link.TwoWay && link.Cost == 3 && link.SnapRange == null);
    }

    public static void QueriesFillSpansAndGiveNullForNoAnswer()
    {
        var mesh = Walled();
        var query = new MeshQuery();
        var path = query.FindPath(mesh, new Vec3(1, 2), new Vec3(19, 2));
        Check.Equal(path.Length, 22.0);
        var corners = new Vec3[2];
        Check.Equal(path.GetCorners(corners), 4);
        Check.Equal(corners[1], new Vec3(9, 8));
        Check.That(query.NearestPoint(mesh, new Vec3(-3, 2), 1) == null);
        var paths = new PathSummary[2];
        query.MeasurePaths(mesh, new[] { new Vec3(1, 2), new Vec3(-50, 0) }, new[] { new Vec3(4, 6), new Vec3() }, paths);
        Check.That(paths[0].Length == 5 && paths[1].Reason == PathReason.StartOffMap);
        Check.Equal(NavMesh.Load(mesh.Save()).Hash, mesh.Hash);

        var points = new[] { new Vec3(0, 0), new Vec3(1, 0), new Vec3(0, 1) };
        var id = mesh.AddObstacle(new ObstacleDef { Shape = ObstacleShape.Polygon, Points = points, UserData = ulong.MaxValue });
        Check.That(mesh.GetObstacle(id).Points.ToArray().SequenceEqual(points) && mesh.GetObstacle(id).UserData == ulong.MaxValue);
    }

    public static void MisuseIsAnExceptionThatNamesTheCause()
    {
        var mesh = Walled();
        var query = new MeshQuery();
        Check.Equal(Check.Throws<BywayException>(() => NavMesh.Load(new byte[9]), "").Code, ErrorCode.DamagedData);
        Check.Throws<BywayException>(() => mesh.GetLink(default(LinkId)), "stale");
        Check.Throws<BywayException>(() => mesh.AddObstacle(new ObstacleDef { Shape = (ObstacleShape)9 }), "def.shape is 9");
        Check.Throws<BywayException>(() => mesh.FindArea(null), "name is null");
        Check.Throws<ArgumentNullException>(() => query.IsWalkable(null, new Vec3()), "mesh");
        Check.Throws<ArgumentException>(() => query.FindCosts(mesh, new Vec3(), new Vec3[3], new double[2]), "needs 3");
        mesh.Dispose();
        Check.Throws<ObjectDisposedException>(() => query.IsWalkable(mesh, new Vec3()), "NavMesh");
    }

    public static void CallbacksLastThroughAResumeAndMayThrow()
    {
        var grid = new Grid(new GridDef { Region = new CellRect(0, 0, 9, 5), Diagonals = Diagonals.Never });
        var query = new GridQuery();
        grid.FillSolid(new CellRect(4, 0, 1, 4));
        var filter = new GridFilter { StepCost = (from, to) => grid.IsSolid(to) ? double.NaN : to.Y > from.Y ? 5 : 1 };
        var path = query.FindPath(grid, new Cell(0, 0), new Cell(8, 0), new GridPathOptions { Budget = 2, Filter = filter });
        Check.Equal(path.Status, PathStatus.OutOfBudget);
        GC.Collect();
        Check.Equal(query.Resume(grid, 0, path).Cost, 8.0 + 4 * 5 + 4);
        filter.Allows = (from, to) => { throw new FormatException("from the callback"); };
        Check.Throws<FormatException>(() => query.FindRange(grid, new Cell(0, 0), 5, filter), "from the callback");
        Check.Equal(query.FindRange(grid, new Cell(0, 0), 2).GetCells().Length, 6);
    }

    public static void AGraphSaysWhyAWayIsShut()
    {
        var graph = new Graph();
        graph.AddPoints(new[] { new Waypoint { Id = 1 }, new Waypoint { Id = ulong.MaxValue, Position = new Vec3(3, 4), Weight = 2 } });
        graph.Connect(1, ulong.MaxValue, new ConnectionDef { TwoWay = false });
        Check.Equal(new GraphQuery().FindPath(graph, 1, ulong.MaxValue).Cost, 10.0);
        var why = graph.ExplainRoute(ulong.MaxValue, 1);
        Check.That(why.Cause == Cause.OneWay && why.Message.Contains("leads only"));
    }

    static void Glide(ref JumpState state, JumpInput input, JumpWorld world)
    {
        state.Velocity = new Vec3(state.Velocity.X, Math.Max(state.Velocity.Y, -2));
        world.Step(ref state, input);
    }

    public static void AStepFunctionCrossesAWiderGapOnManyThreads()
    {
        var map = new JumpMap();
        foreach (int x in new[] { 0, 10 })
        {
            map.AddShape(new JumpShape { Box = new Bounds(new Vec3(x, -1), new Vec3(x + 4, 0)) });
        }
        var travels = new[] { new JumpBody(), new JumpBody { Step = Glide } }.Select(def =>
        {
            int body;
            using (var jobs = new Jobs(2))
            {
                body = map.AddBody(def, jobs);
            }
            var follower = new JumpFollower(body);
            var query = new JumpQuery();
            follower.Start(new Destination { Goal = new Vec3(13, 0) });
            for (var state = map.GetStateAt(new Vec3(1, 0)); follower.Travel == Travel.Moving;)
            {
                map.Step(ref state, follower.Steer(map, query, state), body);
            }
            return follower.Travel;
        });
        Check.That(travels.SequenceEqual(new[] { Travel.Unreachable, Travel.Arrived }));
    }

    static WeakReference AddCountingBody(JumpMap map, double count)
    {
        JumpStepFunction step = (ref JumpState state, JumpInput input, JumpWorld world) =>
            state.SetMemory(3, state.GetMemory(3) + count);
        map.AddBody(new JumpBody { Step = step });
        return new WeakReference(step);
    }

    public static void AStepFunctionLivesAsLongAsAnyCopyOfItsMap()
    {
        // On a thread that ends, since Mono takes whatever is left on a stack for a reference.
        WeakReference alive = null;
        var state = new JumpState();
        var thread = new Thread(() =>
        {
            var map = new JumpMap();
            alive = AddCountingBody(map, 2);
            using (var copy = map.Copy())
            {
                map.Dispose();
                GC.Collect();
                copy.Step(ref state, new JumpInput());
            }
        });
        thread.Start();
        thread.Join();
        GC.Collect();
        Check.That(state.GetMemory(3) == 2 && state.GetMemory(0) == 0 && !alive.IsAlive);
    }

    public static void MergedShardsHaveThePlainBakesHash()
    {
        string file = Path.Combine(Runner.Levels, "door.json");
        var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
        var parts = Enumerable.Range(1, 3).Select(number => Path.Combine(folder.FullName, $"{number}.shard")).ToArray();
        try
        {
            using (var world = World.Open(file, ""))
            {
                for (uint i = 0; i < 3; ++i)
                {
                    world.BakeShard(i + 1, 3, parts[i]);
                }
            }
            Check.Throws<BywayException>(() => ShardSet.Open(new[] { parts[0], parts[2] }), $"shard 2/3 of {file} is missing");
            using (var shards = ShardSet.Open(parts))
            using (var mesh = shards.Merge())
            {
                Check.Equal(mesh.Hash, Level.Read(file).Bake().Hash);
                Check.Equal(mesh.Hash, Runner.HashOf("info", file));
            }
        }
        finally
        {
            folder.Delete(true);
        }
    }

    public static void EveryKindOfMapAndEveryRunHasTheProgramsHash()
    {
        foreach (string name in new[] { "demo", "door", "tactics", "roads", "cliffs" })
        {
            string file = Path.Combine(Runner.Levels, name + ".json");
            var level = Level.Read(file);
            Simulation run = null;
            ulong hash;
            if (level.Kind == MapKind.Mesh)
            {
                var mesh = level.Bake();
                hash = mesh.Hash;
                run = Simulation.Start(level, mesh);
            }
            else if (level.Kind == MapKind.Jump)
            {
                var map = level.MakeJumpMap();
                map.AddBody(level.GetBody().Value);
                hash = map.Hash;
                run = Simulation.StartSide(level, map);
            }
            else
            {
                hash = level.Kind == MapKind.Grid ? level.MakeGrid().Hash : level.MakeGraph().Hash;
            }
            Check.Equal(hash, Runner.HashOf("info", file));
            if (run != null)
            {
                run.Step((uint)run.PlannedSteps);
                Check.Equal(run.Hash, Runner.HashOf("sim", file));
            }
        }
    }
}
