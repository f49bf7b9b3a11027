// The rows of the timeline. Each is drawn in steps and stretched to the page's width, so none depends on that width.

const LANE_PIXELS = 20;
const BUSY_PIXELS = 84;
const NAME_END = 8;
const FEW_LANES = 16;
const THREADS_OF_AN_OPEN_GROUP = 32;

function timelineRow(parent, kind) {
  const row = parent.append('div').attr('class', `row ${kind}`);
  return [row.append('div').attr('class', 'label'), row.append('div').attr('class', 'track')];
}

function stretchedSvg(parent, width, height) {
  return parent.append('svg').attr('viewBox', `0 0 ${width} ${height}`).attr('preserveAspectRatio', 'none');
}

function timeAxis(parent, nanos) {
  const [, track] = timelineRow(parent, 'axis');
  const draw = () => track.selectAll('span')
    .data(d3.ticks(0, nanos, Math.max(2, track.node().clientWidth / 110)).filter(tick => tick < 0.95 * nanos)).join('span')
    .style('left', tick => `${100 * tick / nanos}%`).text(tickTime);
  draw();
  onWidthChange(track, draw);
}

// For each step, how many of the threads are running, and how many are busy: running or lacking only a core.
function busyThreads(run, lanes, operation) {
  const threads = run.threadsByCause(lanes, operation);
  const of = (step, cause) => threads[step * CAUSES.length + CAUSE_NUMBERS.get(cause)];
  return d3.range(run.steps).map(step => ({ running: of(step, 'running'), busy: of(step, 'running') + of(step, 'ready') }));
}

// The chart's top is `most` threads. Its dashed line is the number of cores.
function drawBusy(track, steps, cores, most) {
  // A burst of hundreds of threads would flatten the few cores on a linear scale.
  const y = (most > 4 * cores ? d3.scaleSymlog : d3.scaleLinear)([0, most], [BUSY_PIXELS, 8]).clamp(true);
  const area = key => d3.area((step, index) => index, y(0), step => y(step[key])).curve(d3.curveStepAfter)([...steps, steps.at(-1)]);
  track.selectChildren().remove();
  const svg = stretchedSvg(track, steps.length, BUSY_PIXELS);
  svg.append('path').attr('d', area('busy')).style('fill', 'var(--ready)');
  svg.append('path').attr('d', area('running')).style('fill', 'var(--running)');
  svg.append('line').attr('class', 'limit').attr('x2', steps.length).attr('y1', y(cores)).attr('y2', y(cores));
  const marks = [[cores, plural(cores, 'core')], ...(y(cores) - y(most) > 14 ? [[most, plural(most, 'thread')]] : [])];
  track.selectAll('span').data(marks).join('span').attr('class', 'mark')
    .style('top', ([value]) => `${y(value)}px`).text(([, label]) => label);
}

function mostBusy(steps, cores) {
  return Math.max(cores, Math.round(d3.max(steps, step => step.busy)));
}

// Stacks each step's causes from the bottom up. The full height is the most threads that the lane ever has.
function paintLane(canvas, run, lanes, operation) {
  const all = run.threadsByCause(lanes);
  const shown = operation === undefined ? all : run.threadsByCause(lanes, operation);
  const peak = Math.max(1, d3.max(d3.range(run.steps), step => d3.sum(all.subarray(step * CAUSES.length, (step + 1) * CAUSES.length))));
  const colours = CAUSES.map(([name]) => d3.rgb(colour(name).trim())).map(({ r, g, b }) => [r, g, b, 255]);
  const image = new ImageData(run.steps, LANE_PIXELS);
  for (let step = 0; step < run.steps; step++) {
    let threads = 0;
    let filled = 0;
    colours.forEach((rgba, cause) => {
      threads += shown[step * CAUSES.length + cause];
      // One running thread among hundreds still gets a pixel.
      const top = Math.min(LANE_PIXELS, Math.max(threads >= 0.5 ? 1 : 0, Math.round(threads / peak * LANE_PIXELS)));
      for (; filled < top; filled++) {
        image.data.set(rgba, 4 * ((LANE_PIXELS - 1 - filled) * run.steps + step));
      }
    });
  }
  Object.assign(canvas, { width: run.steps, height: LANE_PIXELS }).getContext('2d').putImageData(image, 0, 0);
}

// A row for each group of threads, and under an open group one for each thread. The critical path runs across them.
function laneRows(parent, run, selection) {
  const holder = parent.append('div').attr('class', 'lanes');
  const list = holder.append('div');
  const overlay = stretchedSvg(holder.append('div').attr('class', 'overlay'), 1, 1);
  const line = overlay.selectAll('path').data(['halo', 'path']).join('path').attr('class', name => name);
  const few = run.ownLanes.length <= FEW_LANES;
  const open = new Set(run.groups.filter(group => few && !group.background));
  let paintedFor;

  function rowsOf(group, index) {
    if (group.threads === 1) {
      return [{ id: `lane ${group.lanes[0]}`, name: run.lanes[group.lanes[0]].name, lanes: group.lanes }];
    }
    const chosen = selection.filters.threads?.lanes;
    const members = group.lanes.filter((lane, rank) => group.lanes.length > 1
      && ((open.has(group) && rank < THREADS_OF_AN_OPEN_GROUP) || (chosen?.length === 1 && chosen[0] === lane)));
    return [
      { id: `group ${index}`, name: `${group.name} (${count(group.threads)})`, lanes: group.lanes, group },
      ...members.map(lane => ({ id: `lane ${lane}`, name: run.lanes[lane].name, lanes: [lane], member: true })),
    ];
  }

  function addRow(enter) {
    const row = enter.append('div').attr('class', 'row lane').classed('member', item => item.member);
    const label = row.append('div').attr('class', 'label');
    button(label.filter(item => item.lanes.length > 1), '', (event, { group }) => {
      open.delete(group) || open.add(group);
      draw();
    }).attr('class', 'toggle').attr('aria-label', item => `The threads of ${item.group.name}`);
    // Names mostly differ at their ends, so a long one loses its middle.
    button(label, '', (event, item) => selection.toggleThreads(item.name, item.lanes))
      .attr('class', 'name').attr('title', item => item.name)
      .selectAll('span').data(({ name }) => [name.slice(0, -NAME_END), name.slice(-NAME_END)]).join('span').text(part => part);
    row.append('div').attr('class', 'track').append('canvas').each(paint);
    return row;
  }

  function paint(item) {
    paintLane(this, run, item.lanes, selection.filters.operation?.index);
  }

  function draw() {
    if (paintedFor !== selection.filters.operation) {
      paintedFor = selection.filters.operation;
      list.selectAll('canvas').each(paint);
    }
    const items = run.groups.flatMap(rowsOf);
    const rows = list.selectAll('.lane').data(items, item => item.id).join(addRow);
    rows.classed('faded', item => !item.lanes.some(lane => selection.hasLane[lane]));
    rows.select('.toggle').attr('aria-expanded', item => open.has(item.group));
    // A thread's own row comes after its group's, and so wins.
    const rowOf = new Map(items.flatMap((item, row) => item.lanes.map(lane => [lane, row])));
    const points = run.has_one_path ? stretches(run.steps, step => rowOf.get(run.pathSteps[step]?.lane)) : [];
    overlay.attr('viewBox', `0 0 ${run.steps} ${Math.max(1, items.length)}`);
    line.attr('d', d3.line().defined(([, y]) => !Number.isNaN(y))(
      points.flatMap(({ value, from, to }) => [[from, value + 0.5], [to, value + 0.5]])));
  }

  selection.link(draw);
  onColourChange(() => list.selectAll('canvas').each(paint));
}
