// The tables and the flame graph that follow the selection.

const SAMPLE_SOURCES = { cpu: 'CPU time', wall: 'Wall time', alloc: 'Allocation', lock: 'Lock waits' };

// Sums the totals of keys that have the same name, the largest first.
function summedBy(totals, nameOf) {
  return d3.sort(d3.groups(totals, nameOf).map(([, alike]) => ({ ...alike[0], amount: d3.sum(alike, item => item.amount) })),
    item => -item.amount);
}

function criticalPath(parent, { region }, run, selection) {
  const box = section(parent, 'path', 'Critical path', region
    ? `The work that the slowest 1% of ${region.name} waited for, added up.`
    : 'The chain of work that the end of the run waited for. Only time on it shortens the run.');
  const fill = table(box, [], [
    wordColumn('Region or task', row => row.key.kind === 'code' || row.key.name.startsWith('(') ? row.key.name : `${row.key.name} (${words(row.key.kind)})`),
    withBars(timeColumn('Time', row => row.amount)),
    numberColumn('Share', row => row.share, percent),
    wordColumn('Mostly on', row => row.thread),
  ]);
  selection.link(() => {
    const { lane, key, keys, amount } = run.path;
    const rows = [];
    selection.forEachRow(run.path, row => rows.push(row));
    const sum = some => d3.sum(some, row => amount[row]);
    const total = sum(rows);
    return fill(d3.sort(d3.groups(rows, row => `${keys[key[row]].kind} ${keys[key[row]].name}`).map(([, alike]) => ({
      key: keys[key[alike[0]]],
      amount: sum(alike),
      share: sum(alike) / total,
      thread: run.lanes[d3.greatest(d3.rollups(alike, sum, row => lane[row]), ([, nanos]) => nanos)[0]].name,
    })), row => -row.amount));
  });
}

function methods(tableParent, parent, run, selection) {
  const stacksOf = (amounts, wanted) => () => selection.totals(amounts).filter(({ key }) => wanted(key))
    .map(({ key, amount }) => ({ stack: key.stack, weight: amount }));
  const isWait = activity => WAITS.has(activity.cause) && activity.stack >= 0;
  const sources = run.samples.map(({ source, amounts }) =>
    ({ label: SAMPLE_SOURCES[source], isCpu: source === 'cpu', format: source === 'alloc' ? bytes : time, stacks: stacksOf(amounts, () => true) }));
  if (run.time.keys.some(isWait)) {
    sources.splice(1, 0, { label: 'Waiting', format: time, stacks: stacksOf(run.time, isWait) });
  }
  if (sources.length === 0) {
    return;
  }
  const { frames, stacks } = run.calls;
  const flame = new FlameGraph(section(parent, 'flame', 'Flame graph', 'A wider box has more of the total. Click one to zoom.'), run.calls, sources, {
    fill: (box, named) => named(frames[box.frame]?.origin ?? 'native'),
    colours: [['program', 'the program and its libraries'], ['platform', 'the JDK'], ['native', 'native code']],
  });
  selection.link(() => flame.update());

  const cpu = sources.find(source => source.isCpu);
  if (cpu) {
    const methodOf = stacks.map(path => frames[path[methodDepth(frames, path)]].name);
    const box = section(tableParent, 'hottest', 'Hottest methods', 'Own CPU time, with the native code that each calls. Choose one to see its callers below.');
    const fill = table(box, [], [wordColumn('Method', row => row.name), withBars(timeColumn('CPU time', row => row.amount))],
      { choose: row => flame.showCallersOf(row.name) });
    selection.link(() => fill(summedBy(cpu.stacks().map(({ stack, weight }) => ({ name: methodOf[stack], amount: weight })), row => row.name)));
  }
}

function threads(parent, run, selection) {
  const box = section(parent, 'threads', 'Threads', 'Choose one to see only its time.');
  const of = (...causes) => row => d3.sum(causes, cause => row.nanos[CAUSE_NUMBERS.get(cause)]);
  const fill = table(box, [], [
    wordColumn('Thread', row => row.lane.name),
    withBars(timeColumn('Running', of('running'))),
    timeColumn('No core', of('ready')),
    timeColumn('Locks', of('lock')),
    timeColumn('Other work', of('thread')),
    timeColumn('I/O, sleep', of('io', 'sleep')),
    timeColumn('Idle', of('idle')),
  ], { choose: ({ lane }) => selection.toggleThreads(lane.name, [lane.index]) });
  selection.link(() => {
    const { lane, key, keys, amount } = run.time;
    const rows = [];
    selection.forEachRow(run.time, row => {
      rows[lane[row]] ??= { lane: run.lanes[lane[row]], nanos: new Float64Array(CAUSES.length) };
      rows[lane[row]].nanos[keys[key[row]].causeNumber] += amount[row];
    });
    return fill(d3.sort(rows.filter(Boolean), row => run.groups[row.lane.group].background, row => -of('running')(row)));
  });
}

function tasks(parent, run, selection) {
  const { amounts, runs, longest, longest_queued: queued } = run.tasks;
  if (amounts.key.length === 0) {
    return;
  }
  const box = section(parent, 'tasks', 'Tasks', 'The recorded tasks that began in the selection, by name.');
  const fill = table(box, [], [
    wordColumn('Task', row => row.name),
    withBars(timeColumn('Time', row => row.amount)),
    numberColumn('Runs', row => row.runs),
    timeColumn('Longest', row => row.longest),
    timeColumn('Worst queue wait', row => row.queued),
    wordColumn('Ran in', row => row.group),
  ]);
  const names = [...new Set(amounts.keys.map(key => key.name))];
  const numbers = new Map(names.map((name, number) => [name, number]));
  const nameOfKey = amounts.keys.map(key => numbers.get(key.name));
  selection.link(() => {
    const rows = new Map();
    selection.forEachRow(amounts, row => {
      const [name, { group }] = [nameOfKey[amounts.key[row]], run.lanes[amounts.lane[row]]];
      const id = name * run.groups.length + group;
      const task = rows.get(id) ?? rows.set(id, { name: names[name], group: run.groups[group].name, amount: 0, runs: 0, longest: 0, queued: 0 }).get(id);
      task.amount += amounts.amount[row];
      task.runs += runs[row];
      task.longest = Math.max(task.longest, longest[row]);
      task.queued = Math.max(task.queued, queued[row]);
    });
    return fill(d3.sort(rows.values(), row => -row.amount));
  });
}
