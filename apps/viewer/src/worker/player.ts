import { JumpMap, Simulation, type Level, type NavMesh } from 'byway';

/** What a run needs. Its owner keeps both alive until it has given the player others. */
export interface Stage {
  level: Level;
  map: NavMesh | JumpMap;
}

const mostCheckpoints = 48;

function start({ level, map }: Stage): Simulation {
  return map instanceof JumpMap ? Simulation.startSide(level, map) : Simulation.start(level, map);
}

function change(simulation: Simulation, { level, map }: Stage): void {
  if (map instanceof JumpMap) simulation.changeSide(level, map);
  else simulation.change(level, map);
}

/** A run that can go back: it keeps copies of itself, and steps on from the last one before the wanted moment. */
export class Player {
  simulation: Simulation;
  private checkpoints: { simulation: Simulation; stage: Stage }[] = [];
  /** In steps. It doubles whenever there are too many. */
  private spacing = 60;
  /** Whether the scene was edited under way, so that playing it again would go otherwise. */
  private isEdited = false;

  constructor(private stage: Stage) {
    this.simulation = start(stage);
  }

  /** It changes nothing if it fails. */
  restage(stage: Stage): void {
    if (this.simulation.steps === 0) this.replace(start(stage));
    else change(this.simulation, stage);
    this.stage = stage;
    this.isEdited = this.simulation.steps > 0;
    this.keepOnly(({ steps }) => steps <= this.simulation.steps);
  }

  /** Returns whether it had to go back. */
  seek(step: number): boolean {
    const goesBack = step < this.simulation.steps;
    if (goesBack && this.isEdited) this.keepOnly(({ steps }) => steps <= step);
    const checkpoint = this.checkpoints.findLast(({ simulation }) => simulation.steps <= step);
    if (checkpoint && (goesBack || checkpoint.simulation.steps > this.simulation.steps)) {
      const copy = checkpoint.simulation.copy();
      if (checkpoint.stage !== this.stage) change(copy, this.stage);
      this.replace(copy);
    } else if (goesBack) {
      this.replace(start(this.stage));
      this.isEdited = false;
    }
    while (this.simulation.steps < step) {
      this.simulation.step();
      this.remember();
    }
    return goesBack;
  }

  dispose(): void {
    this.keepOnly(() => false);
    this.simulation.dispose();
  }

  private replace(simulation: Simulation): void {
    this.simulation.dispose();
    this.simulation = simulation;
  }

  private remember(): void {
    const { steps } = this.simulation;
    if (steps % this.spacing !== 0 || steps <= (this.checkpoints.at(-1)?.simulation.steps ?? 0)) return;
    this.checkpoints.push({ simulation: this.simulation.copy(), stage: this.stage });
    if (this.checkpoints.length > mostCheckpoints) {
      this.spacing *= 2;
      this.keepOnly((kept) => kept.steps % this.spacing === 0);
    }
  }

  private keepOnly(isKept: (simulation: Simulation) => boolean): void {
    this.checkpoints = this.checkpoints.filter(({ simulation }) => {
      if (isKept(simulation)) return true;
      simulation.dispose();
      return false;
    });
  }
}
