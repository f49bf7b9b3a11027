// The page, from top to bottom.

const { report, charts, flames, causal } = JSON.parse(document.getElementById('data').textContent);
const PALETTE = ['#8db8f5', '#f7b77c', '#93d3a2', '#d5aef0', '#f3a3ad', '#e6d37a', '#86d5d8', '#c9b29b'];
const MAX_CURVES = 24;

function colourOf(name) {
  return PALETTE[report.critical_path.findIndex(step => step.name === name)] ?? '#b9bec8';
}

function heading() {
  document.title = `${report.program} - rocprof-sys report`;
  d3.select('h1').text(report.program);
  d3.select('#source').text(report.trace);
  const figures = d3.select('main').append('dl').attr('class', 'figures').selectAll('div').data([
    ['Wall time', time(report.wall_ns)],
    ['Cores', report.cores],
    ['Serial share', percent(report.serial_share)],
    ['Most that more cores could gain', report.scaling.length === 0 ? 'unknown' : `${rounded(report.max_speedup)}×`],
    ...(report.partial ? [['Data', 'partial']] : []),
  ].filter(() => report.wall_ns > 0)).join('div');
  figures.append('dt').text(([name]) => name);
  figures.append('dd').text(([, value]) => value);
}

function findings() {
  const none = 'None of the known faults costs a tenth of the run.';
  const cards = section('findings', 'Findings', report.findings.length === 0 && none)
    .selectAll('article').data(report.findings).join('article').attr('class', 'finding');
  const cost = cards.append('div');
  cost.append('div').attr('class', 'cost').text(finding => time(finding.cost_ns));
  cost.append('div').attr('class', 'quiet').text(finding => `${percent(finding.cost_ns / report.wall_ns)} of the run`);
  const body = cards.append('div');
  body.append('h3').text(finding => finding.title);
  body.append('p').text(finding => finding.evidence);
  body.filter(finding => finding.place.length > 0).append('p').call(p => p.append('b').text('At ')).append('code')
    .attr('title', finding => finding.place.join('\n')).text(finding => finding.place.map(withoutPackage).join(' ← '));
  body.append('p').call(p => p.append('b').text('Try: ')).append('span').text(finding => finding.advice);
}

function criticalPath() {
  const { region } = report;
  const total = region ? d3.sum(report.critical_path, step => step.ns) : report.wall_ns;
  const box = region
    ? section('path', `Critical path of the slowest ${region.name}`,
      `The slowest 1% of ${count(region.count)} instances. The median took ${time(region.p50_ns)}, and p99 ${time(region.p99_ns)}.`)
    : section('path', 'Critical path', 'The chain of work that the end of the run waited for. Only time on it shortens the run.');
  const share = ['Share', row => percent(row.ns / total), row => row.ns / total];
  table(box, report.critical_path, [
    ['Slice', step => step.name],
    ['Kind', step => words(step.kind), 'text'],
    ['Unexplained', step => step.unexplained_ns ? time(step.unexplained_ns) : ''],
    ['Time', step => time(step.ns)],
    share,
  ]).select('th').append('span').lower().attr('class', 'swatch').style('background', step => colourOf(step.name));
  tableSection('methods', 'Methods on the critical path', 'From samples. A method includes the calls below it that are too small to list.',
    report.critical_methods, [['Method', row => row.name], ['State', row => words(row.state), 'text'], ['Time', row => time(row.ns)], share]);
  tableSection('instances', 'Slowest instances', '', region?.slowest ?? [], [
    ['Thread', row => row.thread], ['Start', row => time(row.start_ns)], ['Time', row => time(row.ns)],
  ]);
}

function parallelism() {
  const name = row => row.partial ? `${row.name} (partial data)` : row.name;
  const sizes = [['Tasks', row => count(row.tasks)], ['Median task', row => time(row.task_p50_ns)], ['Longest', row => time(row.task_max_ns)]];
  tableSection('regions', 'Parallel regions', 'Efficiency is work over wall time times threads.', report.parallel_regions, [
    ['Region', name], ['Runs', row => count(row.count)], ['Threads', row => row.threads], ...sizes,
    ['Wall', row => time(row.wall_ns)], ['Work', row => time(row.work_ns)],
    ['Imbalance', row => percent(row.imbalance)], ['Efficiency', row => percent(row.efficiency)],
  ]);
  tableSection('pools', 'Pools', 'Blocked is the part of the time in tasks that went into waits, sleep and I/O.', report.pools, [
    ['Pool', name], ['Threads', row => row.threads], ...sizes,
    ['Queue p50', row => time(row.queue_wait_p50_ns)], ['Queue p99', row => time(row.queue_wait_p99_ns)],
    ['Blocked', row => percent(row.blocked_ns / row.work_ns)], ['Utilisation', row => percent(row.utilisation)],
  ]);
}

function inTheJvm() {
  const { gc, hottest_methods: hottest } = report;
  tableSection('hottest', 'Hottest methods', 'Own CPU time on all threads, with the native code that each calls.', hottest, [
    ['Method', row => row.name], ['CPU time', row => time(row.ns), row => row.ns / hottest[0].ns],
  ]);
  tableSection('locks', 'Lock contention', '', report.locks, [
    ['Lock', row => row.lock || '(unknown)'], ['Where', row => row.place, 'text'], ['Waited', row => time(row.wait_ns)],
  ]);
  if (gc.pauses > 0 || gc.allocated_bytes > 0) {
    const box = section('gc', 'Garbage collection', gc.pauses === 0 ? 'No pauses.'
      : `Pauses: ${count(gc.pauses)}, for ${time(gc.pause_ns)} in all and ${time(gc.max_pause_ns)} at most. Main cause: ${gc.main_cause}.`);
    if (gc.allocated_bytes > 0) {
      table(box, gc.allocation_sites, [
        ['Allocation site', row => row.place], ['Type', row => row.type, 'text'],
        ['Allocated', row => bytes(row.bytes), row => row.bytes / gc.allocated_bytes],
      ]);
    }
  }
}

function outsideTheJvm() {
  if (report.cpu_throttled_ns > 0) {
    section('throttling', 'CPU throttling', `The container's quota stopped the program for up to ${time(report.cpu_throttled_ns)}.`);
  }
  tableSection('children', 'Child processes', '', report.child_processes, [
    ['Process', row => row.name], ['Longest command', row => row.command, 'text'], ['Runs', row => count(row.count)], ['Time', row => time(row.wall_ns)],
    ['On the critical path', row => time(row.critical_ns)],
  ]);
  tableSection('ranks', 'Ranks', '', report.ranks, [
    ['Rank', row => row.name], ['In MPI', row => time(row.mpi_ns)],
    ['Work', row => time(row.work_ns), row => row.work_ns / (row.work_ns + row.mpi_ns)],
  ]);
  tableSection('gpus', 'GPU use', 'Idle time is the gaps between the first command and the last.', report.gpus, [
    ['Process', row => row.process], ['Main kernel', row => row.main_kernel, 'text'], ['Commands', row => count(row.commands)],
    ['Busy', row => time(row.busy_ns)], ['Idle', row => time(row.idle_ns)], ['Gaps', row => count(row.gaps)],
    ['Longest gap', row => time(row.longest_gap_ns)],
  ]);
  if (charts.counters.length > 0) {
    const grid = section('counters', 'Counters').append('div').attr('class', 'multiples');
    charts.counters.map(series => [series, grid.append('figure')]).forEach(([series, figure]) => counterChart(figure, report, series));
  }
}

heading();
perfettoButton(report);
if (report.wall_ns > 0) {
  findings();
}
if (report.notes.length > 0) {
  section('notes', 'What the trace lacks').append('ul').selectAll('li').data(report.notes).join('li').text(note => note);
}
if (charts.busy.length > 0) {
  const legend = `Blue: threads with work to do. ${charts.cpu.length > 0 ? "Orange: cores in use, the JVM's own threads included. " : ''}Dashed: all cores.`;
  busyChart(section('busy', 'Busy threads', legend), report, charts, colourOf);
  criticalPath();
}
parallelism();
if (flames.length > 0) {
  flameGraph(section('flame', 'Flame graph', 'Click a frame to zoom. With the keyboard: arrows, Enter and Escape.'), flames);
}
if (causal) {
  const box = section('causal', 'Causal curves',
    `By how much the program's time would fall (in %, with 95% intervals) if that code were so much faster. From ${causal.folder}.`);
  box.selectAll('.verdict').data(causal.verdicts).join('p').attr('class', 'verdict').text(verdict => verdict);
  curveCharts(box, causal.curves.slice(0, MAX_CURVES));
}
inTheJvm();
outsideTheJvm();
// A scroll bar may have appeared since the first charts were drawn.
dispatchEvent(new Event('resize'));
