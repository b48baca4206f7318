using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Byway
{
    /// <summary>
    /// A navmesh and its agents, with the members of Unity's static NavMesh class. There may be any number of worlds.
    /// Each is for one thread at a time. In an area mask, bit n allows area n.
    /// </summary>
    public sealed class NavMeshWorld : IDisposable
    {
        public const long AllAreas = -1;

        readonly Dictionary<AgentId, NavMeshAgent> agents = new Dictionary<AgentId, NavMeshAgent>();
        CrowdEvent[] events = new CrowdEvent[64];
        BodySize[] sizes = Array.Empty<BodySize>();

        /// <summary>The mesh stays the caller's, to edit and to dispose of.</summary>
        public NavMeshWorld(NavMesh mesh, CrowdDef? def = null)
        {
            Mesh = mesh ?? throw new ArgumentNullException(nameof(mesh));
            Crowd = new Crowd(def);
        }

        /// <summary>It may be replaced at any time, such as by a new bake.</summary>
        public NavMesh Mesh { get; set; }

        public Crowd Crowd { get; }

        public MeshQuery Query { get; } = new MeshQuery();

        /// <summary>Returns whether there is a path, complete or partial.</summary>
        public bool CalculatePath(Vec3 sourcePosition, Vec3 targetPosition, long areaMask, NavMeshPath path) =>
            CalculatePath(sourcePosition, targetPosition, FilterOf(areaMask), path);

        public bool CalculatePath(Vec3 sourcePosition, Vec3 targetPosition, Filter filter, NavMeshPath path)
        {
            Query.FindPath(Mesh, sourcePosition, targetPosition, new PathOptions { Filter = filter }, path.Path);
            return path.status != NavMeshPathStatus.PathInvalid;
        }

        public bool SamplePosition(Vec3 sourcePosition, out NavMeshHit hit, double maxDistance, long areaMask)
        {
            var found = Query.NearestPoint(Mesh, sourcePosition, maxDistance, FilterOf(areaMask));
            var point = found.GetValueOrDefault();
            hit = new NavMeshHit { position = point.Position, distance = point.Distance, hit = found.HasValue };
            hit.mask = hit.hit ? 1L << point.Area : 0;
            return hit.hit;
        }

        /// <summary>Returns whether a straight walk is stopped. One that starts off the mesh is, where it starts.</summary>
        public bool Raycast(Vec3 sourcePosition, Vec3 targetPosition, out NavMeshHit hit, long areaMask) =>
            Raycast(sourcePosition, targetPosition, out hit, FilterOf(areaMask));

        public bool Raycast(Vec3 sourcePosition, Vec3 targetPosition, out NavMeshHit hit, Filter filter)
        {
            var found = Query.Raycast(Mesh, sourcePosition, targetPosition, filter);
            var end = found?.Position ?? sourcePosition;
            hit = HitAt(end, found?.Normal ?? default(Vec3), (end - sourcePosition).Length, filter);
            return hit.hit = found?.Blocked ?? true;
        }

        public bool FindClosestEdge(Vec3 sourcePosition, out NavMeshHit hit, long areaMask) =>
            FindClosestEdge(sourcePosition, out hit, FilterOf(areaMask));

        public bool FindClosestEdge(Vec3 sourcePosition, out NavMeshHit hit, Filter filter)
        {
            var found = Query.NearestEdge(Mesh, sourcePosition, filter: filter);
            hit = found is EdgePoint edge ? HitAt(edge.Position, edge.Normal, edge.Distance, filter) : default(NavMeshHit);
            return hit.hit;
        }

        /// <summary>-1 if there is no such area.</summary>
        public int GetAreaFromName(string areaName) => Mesh.FindArea(areaName) ?? -1;

        public double GetAreaCost(int areaIndex) => AreaAt(areaIndex).Cost;

        public void SetAreaCost(int areaIndex, double cost)
        {
            using (var edit = new MeshEdit(Mesh))
            {
                edit.DefineArea(AreaAt(areaIndex).Name, cost);
                edit.Apply();
            }
        }

        public LinkId AddLink(LinkDef link) => Mesh.AddLink(link);

        public void RemoveLink(LinkId link) => Mesh.RemoveLink(link);

        /// <summary>The next step puts it on the mesh.</summary>
        public NavMeshAgent AddAgent(AgentDef def)
        {
            var agent = new NavMeshAgent(this, Crowd.Add(def));
            agents.Add(agent.Id, agent);
            return agent;
        }

        public void RemoveAgent(NavMeshAgent agent)
        {
            Crowd.Remove(agent.IdIn(this));
            agents.Remove(agent.Id);
        }

        /// <summary>
        /// Moves all the agents, and then raises their events, whose handlers may call anything but this. If handlers
        /// throw, the other events are still raised, and then the first exception comes out.
        /// </summary>
        public void Step(double deltaTime, Jobs jobs = null)
        {
            Crowd.Step(Mesh, deltaTime, jobs);
            int count = Crowd.GetEvents(events);
            if (count > events.Length)
            {
                events = new CrowdEvent[2 * count];
                Crowd.GetEvents(events);
            }
            ExceptionDispatchInfo thrown = null;
            for (int i = 0; i < count; ++i)
            {
                if (agents.TryGetValue(events[i].Agent, out var agent))
                {
                    try
                    {
                        agent.Raise(events[i]);
                    }
                    catch (Exception error)
                    {
                        thrown = thrown ?? ExceptionDispatchInfo.Capture(error);
                    }
                }
                if (events[i].Kind == EventKind.Removed)
                {
                    agents.Remove(events[i].Agent);
                }
            }
            thrown?.Throw();
        }

        public void Dispose()
        {
            Crowd.Dispose();
            Query.Dispose();
        }

        internal double HeightOf(int size)
        {
            if (Mesh.GetSizes(sizes) > sizes.Length)
            {
                sizes = Mesh.GetSizes();
            }
            return sizes[size].Height;
        }

        static Filter FilterOf(long areaMask) => new Filter { ExcludedAreas = unchecked((ulong)~areaMask) };

        AreaInfo AreaAt(int areaIndex)
        {
            var areas = Mesh.GetAreas();
            return areaIndex >= 0 && areaIndex < areas.Length
                ? areas[areaIndex]
                : throw new ArgumentOutOfRangeException(nameof(areaIndex), $"The mesh has {areas.Length} areas.");
        }

        NavMeshHit HitAt(Vec3 position, Vec3 normal, double distance, Filter filter)
        {
            // The point is on the mesh, but for rounding.
            int? area = Query.NearestPoint(Mesh, position, 0.01, filter)?.Area;
            return new NavMeshHit { position = position, normal = normal, distance = distance, mask = (1L << area) ?? 0, hit = true };
        }
    }
}
