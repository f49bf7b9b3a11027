// The parts of a report that are about the whole run, whatever is selected.

const partialName = row => row.partial ? `${row.name} (partial data)` : row.name;
const TASK_SIZES = [
  numberColumn('Tasks', row => row.tasks),
  timeColumn('Median task', row => row.task_p50_ns),
  timeColumn('Longest', row => row.task_max_ns),
];

function pools(parent, report, run, selection) {
  const choose = ({ name }) => {
    const pool = run.pools.find(other => other.name === name);
    if (pool) {
      selection.toggleThreads(name, pool.lanes);
      document.getElementById('tasks')?.scrollIntoView({ block: 'nearest' });
    }
  };
  tableSection(parent, 'pools', 'Pools',
    'In the whole run, with the worst queue wait first. Blocked is the time in tasks that went into waits. Choose a pool to see its tasks below.',
    d3.sort(report.pools, row => -row.queue_wait_p99_ns), [
      wordColumn('Pool', partialName),
      timeColumn('Queue p99', row => row.queue_wait_p99_ns),
      timeColumn('Queue p50', row => row.queue_wait_p50_ns),
      numberColumn('Threads', row => row.threads),
      ...TASK_SIZES,
      numberColumn('Blocked', row => row.blocked_ns / row.work_ns || 0, percent),
      numberColumn('In use', row => row.utilisation, percent),
    ], { choose, from: report.pools });
}

function inTheJvm(parent, report) {
  const { gc } = report;
  tableSection(parent, 'methods', 'Methods on the critical path', 'From samples. A method includes the calls below it that are too small to list.',
    report.critical_methods, [wordColumn('Method', row => row.name), withBars(timeColumn('Time', row => row.ns)), wordColumn('State', row => words(row.state))]);
  tableSection(parent, 'instances', 'Slowest instances', '', report.region?.slowest ?? [],
    [wordColumn('Thread', row => row.thread), timeColumn('Time', row => row.ns), timeColumn('Start', row => row.start_ns)]);
  tableSection(parent, 'fixtures', 'Test fixtures', '', report.fixtures,
    [wordColumn('Fixture', row => row.name), withBars(timeColumn('Time', row => row.total_ns)), numberColumn('Runs', row => row.count)]);
  tableSection(parent, 'loops', 'Event loops', 'Shares of the time in which requests came. The rest is idle.', report.event_loops,
    [wordColumn('Thread', row => row.name), numberColumn('Blocked', row => row.blocked, percent), numberColumn('Working', row => row.working, percent)]);
  tableSection(parent, 'regions', 'Parallel regions', 'Efficiency is work over wall time times threads.', report.parallel_regions, [
    wordColumn('Region', partialName),
    timeColumn('Wall', row => row.wall_ns),
    timeColumn('Work', row => row.work_ns),
    numberColumn('Efficiency', row => row.efficiency, percent),
    numberColumn('Imbalance', row => row.imbalance, percent),
    numberColumn('Runs', row => row.count),
    numberColumn('Threads', row => row.threads),
    ...TASK_SIZES,
  ]);
  tableSection(parent, 'locks', 'Lock contention', '', report.locks,
    [wordColumn('Lock', row => row.lock || '(unknown)'), withBars(timeColumn('Waited', row => row.wait_ns)), wordColumn('Where', row => row.place)]);
  if (gc.pauses > 0 || gc.allocated_bytes > 0) {
    const box = section(parent, 'gc', 'Garbage collection', gc.pauses === 0 ? 'No pauses.'
      : `Pauses: ${count(gc.pauses)}, for ${time(gc.pause_ns)} in all and ${time(gc.max_pause_ns)} at most. Main cause: ${gc.main_cause}.`);
    if (gc.allocated_bytes > 0) {
      table(box, gc.allocation_sites,
        [wordColumn('Allocation site', row => row.place), withBars(numberColumn('Allocated', row => row.bytes, bytes)), wordColumn('Type', row => row.type)]);
    }
  }
}

function outsideTheJvm(parent, report, counters) {
  if (report.cpu_throttled_ns > 0) {
    section(parent, 'throttling', 'CPU throttling', `The container's quota stopped the program for up to ${time(report.cpu_throttled_ns)}.`);
  }
  tableSection(parent, 'children', 'Child processes', '', report.child_processes, [
    wordColumn('Process', row => row.name),
    timeColumn('Time', row => row.wall_ns),
    timeColumn('On the critical path', row => row.critical_ns),
    numberColumn('Runs', row => row.count),
    wordColumn('Longest command', row => row.command),
  ]);
  tableSection(parent, 'ranks', 'Ranks', '', report.ranks,
    [wordColumn('Rank', row => row.name), withBars(timeColumn('Work', row => row.work_ns)), timeColumn('In MPI', row => row.mpi_ns)]);
  tableSection(parent, 'gpus', 'GPU use', 'Idle time is the gaps between the first command and the last.', report.gpus, [
    wordColumn('Process', row => row.process),
    timeColumn('Busy', row => row.busy_ns),
    timeColumn('Idle', row => row.idle_ns),
    numberColumn('Commands', row => row.commands),
    numberColumn('Gaps', row => row.gaps),
    timeColumn('Longest gap', row => row.longest_gap_ns),
    wordColumn('Main kernel', row => row.main_kernel),
  ]);
  if (counters.length > 0) {
    counterCharts(section(parent, 'counters', 'Counters'), counters, report.wall_ns);
  }
}

function experiments(parent, causal) {
  const box = section(parent, 'causal', 'Causal curves',
    `By how much the program's time would fall (in %, with 95% intervals) if that code were so much faster. From ${causal.folder}.`);
  box.selectAll('.verdict').data(causal.verdicts).join('p').attr('class', 'verdict').text(verdict => verdict);
  causalCurves(box, causal.curves);
}
