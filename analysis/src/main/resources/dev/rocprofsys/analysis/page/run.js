// A run's details, as the Java class RunDetails writes them, and the sums that the timeline needs of them.

// What a thread's time goes into, in the order in which a lane stacks them. Each name is also that of a colour.
const CAUSES = [
  ['running', 'running'],
  ['ready', 'waiting for a core'],
  ['lock', 'waiting for a lock or permit'],
  ['thread', 'waiting for other work'],
  ['io', 'waiting for I/O'],
  ['sleep', 'sleeping'],
  ['polling', 'polling'],
  ['gc', 'stopped for garbage collection'],
  ['unexplained', 'not running, cause unknown'],
  ['idle', 'idle'],
];
const CAUSE_NUMBERS = new Map(CAUSES.map(([name], number) => [name, number]));
const CAUSE_WORDS = new Map(CAUSES);
const WAITS = new Set(['lock', 'thread', 'io', 'sleep']);

class Run {
  constructor(details) {
    Object.assign(this, details);
    this.stepNanos = this.wall_ns / this.steps;
    this.lanes.forEach((lane, index) => Object.assign(lane, { index, rows: [] }));
    this.groups.forEach((group, index) => { group.lanes = d3.range(this.lanes.length).filter(lane => this.lanes[lane].group === index); });
    this.time.lane.forEach((lane, row) => this.lanes[lane].rows.push(row));
    this.time.keys.forEach(activity => { activity.causeNumber = CAUSE_NUMBERS.get(activity.cause); });
    this.pathSteps = this.#pathSteps();
  }

  // The program's lanes, as opposed to those of the JVM's compiler and collector.
  get ownLanes() {
    return this.groups.filter(group => !group.background).flatMap(group => group.lanes);
  }

  groupOf(lane) {
    return this.groups[this.lanes[lane].group];
  }

  // For each step and then each cause, the mean number of those lanes' threads, in that operation or else in any.
  threadsByCause(lanes, operation) {
    const { step, key, keys, amount } = this.time;
    const threads = new Float32Array(this.steps * CAUSES.length);
    for (const lane of lanes) {
      for (const row of this.lanes[lane].rows) {
        const activity = keys[key[row]];
        if (operation === undefined || activity.operation === operation) {
          threads[step[row] * CAUSES.length + activity.causeNumber] += amount[row] / this.stepNanos;
        }
      }
    }
    return threads;
  }

  // What those lanes do in a step, the most first.
  activitiesAt(lanes, wanted) {
    const { step, key, keys, amount } = this.time;
    const rows = lanes.flatMap(lane => this.lanes[lane].rows.filter(row => step[row] === wanted));
    return d3.sort(rows.map(row => ({ ...keys[key[row]], lane: this.time.lane[row], nanos: amount[row] })), item => -item.nanos);
  }

  // For each step, the lane and the name that have most of it on the critical path, if any.
  #pathSteps() {
    const { lane, step, key, keys, amount } = this.path;
    const steps = Array(this.steps).fill(null);
    step.forEach((at, row) => {
      if (amount[row] > (steps[at]?.nanos ?? 0)) {
        steps[at] = { lane: lane[row], name: keys[key[row]].name, nanos: amount[row] };
      }
    });
    return steps;
  }
}

// The stretches in which a function of the step keeps its value, as { value, from, to }.
function stretches(steps, valueAt) {
  const found = [];
  for (let step = 0; step < steps; step++) {
    const value = valueAt(step);
    if (found.length > 0 && found.at(-1).value === value) {
      found.at(-1).to++;
    } else {
      found.push({ value, from: step, to: step + 1 });
    }
  }
  return found;
}
