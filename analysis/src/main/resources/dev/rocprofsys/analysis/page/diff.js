// The page of a comparison, from top to bottom.

// A box that has changed by this share of the whole has the strongest colour.
const STRONGEST_CHANGE = 0.2;

function growth(ratio) {
  return !Number.isFinite(ratio) ? 'new' : ratio >= 10 ? `${rounded(ratio)}×` : signed(ratio - 1, percent);
}

function headline({ service, wall }, slower, faster) {
  if (service) {
    return slower + faster === 0 ? 'The requests take the same time' : `${plural(slower, 'kind')} of request slower, ${faster} faster`;
  }
  return wall.significant ? `The later run is ${wall.after_ns > wall.before_ns ? 'slower' : 'faster'}` : 'Both runs take the same time';
}

// Both runs have the same scales, so the shorter one ends early.
function bothRuns(main, runs, cores) {
  const box = section(main, 'runs', 'Busy threads');
  legend(box, CAUSES.slice(0, 2));
  const chart = box.append('div').attr('class', 'timeline');
  const longest = d3.max(runs, run => run.wall_ns);
  const busy = runs.map(run => busyThreads(run, run.ownLanes));
  const most = d3.max(busy, (steps, side) => mostBusy(steps, cores[side]));
  timeAxis(chart, longest);
  runs.forEach((run, side) => {
    const [label, track] = timelineRow(chart, 'busy');
    label.text(['Before', 'After'][side]);
    drawBusy(track.append('div').style('width', `${100 * run.wall_ns / longest}%`), busy[side], cores[side], most);
  });
  const totals = runs.map(run => d3.rollup(
    run.ownLanes.flatMap(lane => run.lanes[lane].rows), rows => d3.sum(rows, row => run.time.amount[row]), row => run.time.keys[run.time.key[row]].cause));
  const causes = CAUSES.map(([cause, name]) => ({ name, before_ns: totals[0].get(cause) ?? 0, after_ns: totals[1].get(cause) ?? 0 }));
  changes(main, 'causes', 'What the threads did', 'Summed over all of the program\'s threads.', 'State',
    d3.sort(causes.filter(row => row.before_ns + row.after_ns > 0), row => -Math.abs(row.after_ns - row.before_ns)));
}

function changes(main, id, title, hint, noun, rows, { more = [], ...options } = {}) {
  tableSection(main, id, title, hint, rows, [
    wordColumn(noun, row => row.name),
    withBars(numberColumn('Change', row => row.after_ns - row.before_ns, change => signed(change, time))),
    timeColumn('Before', row => row.before_ns),
    timeColumn('After', row => row.after_ns),
    numberColumn('By', row => row.after_ns / row.before_ns, growth),
    ...more,
  ], options);
}

// Numbers the frames and stacks of both runs as one. Returns them, and each run's map from its numbers to the new ones.
function mergedCalls(runs) {
  const calls = { frames: [], stacks: [] };
  const numbers = { frames: new Map(), stacks: new Map() };
  const numberOf = (list, id, item) => numbers[list].get(id) ?? numbers[list].set(id, calls[list].push(item) - 1).get(id);
  return [calls, runs.map(run => {
    const frames = run.calls.frames.map(frame => numberOf('frames', frame.name, frame));
    return run.calls.stacks.map(stack => stack.map(frame => frames[frame])).map(path => numberOf('stacks', path.join(), path));
  })];
}

function differentialFlame(main, runs) {
  const [calls, stackNumbers] = mergedCalls(runs);
  const weights = (amountsOf, wanted) => runs.map((run, side) => {
    const sums = new Float64Array(calls.stacks.length);
    const amounts = amountsOf(run);
    amounts?.key.forEach((key, row) => {
      if (wanted(amounts.keys[key])) {
        sums[stackNumbers[side][amounts.keys[key].stack]] += amounts.amount[row];
      }
    });
    return sums;
  });
  // Code that only one run has needs room too, so a box is as wide as the mean of both runs.
  const source = (label, isCpu, [before, after]) => ({
    label, isCpu, format: nanos => `${time(nanos)} on average`,
    stacks: () => d3.range(calls.stacks.length).filter(stack => before[stack] + after[stack] > 0)
      .map(stack => ({ stack, weight: (before[stack] + after[stack]) / 2, change: after[stack] - before[stack] })),
  });
  const sources = [
    source('CPU time', true, weights(run => run.samples.find(samples => samples.source === 'cpu')?.amounts, () => true)),
    source('Waiting', false, weights(run => run.time, activity => WAITS.has(activity.cause) && activity.stack >= 0)),
  ].filter(({ stacks }) => stacks().length > 0);
  if (sources.length === 0) {
    return null;
  }
  const box = section(main, 'flame', 'What changed, as a flame graph', 'A box is as wide as its mean over both runs. The stronger its colour, the more it changed.');
  const flame = new FlameGraph(box, calls, sources, {
    colours: [['slower', 'more time after'], ['faster', 'less time after'], ['native', 'the same']],
    fill: ({ change }, named, root) => d3.interpolateRgb(named('native'), named(change > 0 ? 'slower' : 'faster'))(
      Math.min(1, Math.abs(change) / root.weight / STRONGEST_CHANGE)),
    remark: ({ weight, change }) =>
      `. Before ${time(Math.max(0, weight - change / 2))}, after ${time(Math.max(0, weight + change / 2))}: ${signed(change, time)}`,
  });
  flame.update();
  return flame;
}

start((main, { diff, slower, faster }, sides) => {
  document.title = 'rocprof-sys diff';
  d3.select('h1').text(headline(diff, slower, faster));
  d3.select('#source').selectAll('span').data([`Before: ${diff.before}`, `After: ${diff.after}`]).join('span').text(line => line);
  d3.select('#open').remove();
  if (!diff.service) {
    figures(main, [['Before', time(diff.wall.before_ns)], ['After', time(diff.wall.after_ns)], ['Change', growth(diff.wall.after_ns / diff.wall.before_ns)]]);
  }
  changes(main, 'operations', 'Requests', 'Before and after are medians.', 'Request', diff.operations, {
    more: [
      timeColumn('p99 before', row => row.before_p99_ns),
      timeColumn('p99 after', row => row.after_p99_ns),
      wordColumn('Beyond noise', row => row.significant ? 'yes' : row.tail_significant ? 'only p99' : 'no'),
    ],
  });
  notes(main, 'About these traces', [...new Set([...diff.too_partial, ...diff.notes])]);
  const runs = sides.map(side => new Run(side.run));
  if (runs.every(run => run.wall_ns > 0)) {
    bothRuns(main, runs, sides.map(side => side.cores));
  }
  const standingOut = (id, title, hint, noun, from, options) =>
    changes(main, id, title, hint, noun, from.filter(change => change.significant), { from, ...options });
  const hint = 'Changes that stand out from noise.';
  standingOut('path', 'Critical path', hint, 'Region or task', diff.critical_path);
  standingOut('waits', 'Waits', hint, 'Wait', diff.waits);
  standingOut('regions', 'Regions', hint, 'Region', diff.regions);
  standingOut('tasks', 'Tasks', hint, 'Task', diff.tasks);
  const flame = differentialFlame(main, runs);
  standingOut('methods', 'Methods', `${hint} Choose a method to see its callers above.`, 'Method', diff.methods,
    { choose: row => flame.showCallersOf(row.name) });
});
