using System;

namespace Byway
{
    /// <summary>The link that an agent is on.</summary>
    public struct OffMeshLinkData
    {
        public bool valid;
        public Vec3 startPos;
        public Vec3 endPos;
        public LinkId link;
    }

    /// <summary>
    /// An agent of a <see cref="NavMeshWorld"/>, with the members of Unity's. It has no transform: after each step, copy
    /// <see cref="nextPosition"/> and <see cref="forward"/> to yours.
    /// </summary>
    public sealed class NavMeshAgent
    {
        const int UsualPriority = 50;

        readonly NavMeshWorld world;
        double? within;
        /// <summary>The getters read this copy, since asking the crowd makes an array if there are area costs.</summary>
        AgentDef known;

        internal NavMeshAgent(NavMeshWorld world, AgentId id)
        {
            this.world = world;
            Id = id;
            known = Def;
        }

        /// <summary>Once, when it has reached its destination and stopped.</summary>
        public event Action<NavMeshAgent> Arrived;

        /// <summary>For every event, such as entering a link, or finding that there is no way.</summary>
        public event Action<NavMeshAgent, CrowdEvent> Happened;

        /// <summary>For the calls of the world's crowd.</summary>
        public AgentId Id { get; }

        /// <summary>All of it in one call, with how its travel goes and why.</summary>
        public AgentState State => world.Crowd.GetState(Id);

        /// <summary>After changing it through the crowd instead, read this once to bring the other properties up to date.</summary>
        public AgentDef Def
        {
            get => known = world.Crowd.GetDef(Id);
            set
            {
                world.Crowd.Set(Id, value);
                known = value;
                // The array stays the caller's to change.
                known.AreaCosts = value.AreaCosts.IsEmpty ? default(ReadOnlyMemory<double>) : value.AreaCosts.ToArray();
            }
        }

        public double speed { get => known.Speed ?? 3.5 * Scale; set { world.Crowd.SetSpeed(Id, value); known.Speed = value; } }

        public double acceleration
        {
            get => known.Acceleration ?? 16.0 / 3 * speed;
            set { var def = Def; def.Acceleration = value; Def = def; }
        }

        /// <summary>In degrees a second.</summary>
        public double angularSpeed { get => known.TurnRate; set { var def = Def; def.TurnRate = value; Def = def; } }

        public double radius { get => known.Radius; set { var def = Def; def.Radius = value; Def = def; } }

        public double height
        {
            get => known.Height ?? world.HeightOf(Filter.Size);
            set { var def = Def; def.Height = value; Def = def; }
        }

        public double baseOffset { get => known.BaseOffset; set { var def = Def; def.BaseOffset = value; Def = def; } }

        public bool autoBraking { get => known.AutoBrake; set { var def = Def; def.AutoBrake = value; Def = def; } }

        public bool autoTraverseOffMeshLink
        {
            get => !known.ManualLinks;
            set { var def = Def; def.ManualLinks = !value; Def = def; }
        }

        public bool updateRotation
        {
            get => known.Turning != Turning.Off;
            set { var def = Def; def.Turning = value ? Turning.Follows : Turning.Off; Def = def; }
        }

        /// <summary>As in Unity, a lower number goes first, and 50 is usual.</summary>
        public int avoidancePriority
        {
            get => UsualPriority - (int)known.Priority;
            set { var def = Def; def.Priority = UsualPriority - value; Def = def; }
        }

        public long areaMask
        {
            get => unchecked((long)~known.ExcludedAreas);
            set { world.Crowd.SetExcludedAreas(Id, known.ExcludedAreas = unchecked((ulong)~value)); }
        }

        /// <summary>How near counts as there. By default 1.25 radii.</summary>
        public double stoppingDistance
        {
            get => within ?? 0.5 * Scale;
            set
            {
                // With no destination, the crowd would not see it until the next.
                if (!(value >= 0) || double.IsInfinity(value))
                {
                    throw new ArgumentOutOfRangeException(nameof(value), "The stopping distance must be finite, and at least 0.");
                }
                if (world.Crowd.GetDestination(Id) is Destination present)
                {
                    present.Within = value;
                    world.Crowd.SetDestination(Id, present);
                }
                within = value;
            }
        }

        /// <summary>Its own position if it has none.</summary>
        public Vec3 destination { get => world.Crowd.GetDestination(Id)?.Goal ?? nextPosition; set => SetDestination(value); }

        public bool isStopped
        {
            get => State.IsStopped;
            set
            {
                if (value)
                {
                    world.Crowd.Stop(Id);
                }
                else
                {
                    world.Crowd.Resume(Id);
                }
            }
        }

        /// <summary>Set it on every tick for a body that the game moves, whose <c>Drive</c> is <c>Game</c>.</summary>
        public Vec3 nextPosition { get => world.Crowd.GetPosition(Id); set => world.Crowd.SetBody(Id, value, velocity); }

        public Vec3 velocity { get => State.Velocity; set => world.Crowd.SetBody(Id, nextPosition, value); }

        public Vec3 forward => State.Facing;

        /// <summary>With avoidance, as in Unity.</summary>
        public Vec3 desiredVelocity => State.SafeVelocity;

        public Vec3 steeringTarget => State.SteeringTarget;

        public Vec3 pathEndPosition => State.FinalPosition;

        /// <summary>It is never infinite. While a search is pending it is the straight line.</summary>
        public double remainingDistance => State.RemainingDistance;

        public bool pathPending => State.IsPending;

        public bool hasPath => world.Crowd.GetRoute(Id, Span<Vec3>.Empty) > 0;

        public bool isPathStale => State.IsStale;

        public bool isOnNavMesh => State.Footing == Footing.Mesh || isOnOffMeshLink;

        public bool isOnOffMeshLink => State.Footing == Footing.Link;

        public NavMeshPathStatus pathStatus
        {
            get
            {
                var state = State;
                return state.IsReachable ? NavMeshPathStatus.PathComplete
                    : state.Travel == Travel.Idle || state.IsPending || !isOnNavMesh ? NavMeshPathStatus.PathInvalid
                    : NavMeshPathStatus.PathPartial;
            }
        }

        public OffMeshLinkData currentOffMeshLinkData
        {
            get
            {
                var state = State;
                return new OffMeshLinkData { valid = isOnOffMeshLink, startPos = state.LinkFrom, endPos = state.LinkTo, link = state.Link };
            }
        }

        /// <summary>Default speeds and distances are for a radius of 0.4.</summary>
        double Scale => radius / 0.4;

        Vec3 Lift => world.Mesh.Space == Space.YUp ? new Vec3(0, baseOffset) : new Vec3(0, 0, baseOffset);

        Vec3 Feet => nextPosition - Lift;

        Filter Filter
        {
            get
            {
                int size = world.Mesh.GetSizeFor(known.Radius, known.Height ?? 0) ?? 0;
                return new Filter { Size = size, ExcludedAreas = known.ExcludedAreas, AreaCosts = known.AreaCosts };
            }
        }

        /// <summary>It is cheap enough for every frame. It returns true, or throws for a target that is not finite.</summary>
        public bool SetDestination(Vec3 target)
        {
            world.Crowd.SetDestination(Id, new Destination { Goal = target, Within = within });
            return true;
        }

        /// <summary>Goes to wherever another agent is.</summary>
        public void Follow(NavMeshAgent target) =>
            world.Crowd.SetDestination(Id, new Destination { Target = target.IdIn(world), Within = within });

        public void ResetPath() => world.Crowd.ClearDestination(Id);

        public bool SetPath(NavMeshPath path)
        {
            if (path.status == NavMeshPathStatus.PathInvalid)
            {
                return false;
            }
            world.Crowd.SetPath(Id, path.Path, within);
            return true;
        }

        /// <summary>Unlike Unity's, it keeps its destination, and returns true even off the mesh.</summary>
        public bool Warp(Vec3 newPosition)
        {
            world.Crowd.Warp(Id, newPosition);
            return true;
        }

        /// <summary>Shoves it, along any wall that it meets.</summary>
        public void Move(Vec3 offset)
        {
            var feet = Feet;
            nextPosition = (world.Query.Slide(world.Mesh, feet, feet + offset, Filter)?.Position ?? feet + offset) + Lift;
        }

        public void CompleteOffMeshLink() => world.Crowd.FinishLink(Id);

        public bool CalculatePath(Vec3 targetPosition, NavMeshPath path) => world.CalculatePath(Feet, targetPosition, Filter, path);

        public bool Raycast(Vec3 targetPosition, out NavMeshHit hit) => world.Raycast(Feet, targetPosition, out hit, Filter);

        public bool FindClosestEdge(out NavMeshHit hit) => world.FindClosestEdge(Feet, out hit, Filter);

        public double GetAreaCost(int areaIndex)
        {
            var own = known.AreaCosts.Span;
            return areaIndex >= 0 && areaIndex < own.Length ? own[areaIndex] : world.GetAreaCost(areaIndex);
        }

        /// <summary>The areas before it keep the costs that they have now.</summary>
        public void SetAreaCost(int areaIndex, double areaCost)
        {
            var def = Def;
            var costs = new double[Math.Max(def.AreaCosts.Length, areaIndex + 1)];
            for (int area = 0; area < costs.Length; ++area)
            {
                costs[area] = GetAreaCost(area);
            }
            costs[areaIndex] = areaCost;
            def.AreaCosts = costs;
            Def = def;
        }

        /// <summary>In another world, the same id may name another agent.</summary>
        internal AgentId IdIn(NavMeshWorld user) => user == world ? Id : throw new ArgumentException("The agent is of another world.");

        internal void Raise(CrowdEvent happened)
        {
            Happened?.Invoke(this, happened);
            if (happened.Kind == EventKind.Arrived)
            {
                Arrived?.Invoke(this);
            }
        }
    }
}
