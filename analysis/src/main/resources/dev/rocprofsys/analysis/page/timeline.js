// The timeline: busy threads, the critical path and the lanes on one axis, with what it says of a moment.

const DRAG_PIXELS = 5;

function timeline(parent, run, selection, cores) {
  const box = section(parent, 'timeline', 'Timeline', 'What each thread did. A pool is one row, and its height stands for all its threads.');
  const present = new Set(run.time.keys.map(activity => activity.cause));
  legend(box, [
    ...CAUSES.filter(([name]) => present.has(name)),
    ...(run.has_one_path ? [['ink', 'critical path: what the end of the run waited for', 'stroke']] : []),
  ]);
  const chart = box.append('div').attr('class', 'timeline');
  timeAxis(chart, run.wall_ns);
  const [busyLabel, busyTrack] = timelineRow(chart, 'busy');
  busyLabel.text('Busy threads');
  if (run.has_one_path) {
    pathRow(chart, run);
  }
  laneRows(chart, run, selection);
  const surface = chart.append('div').attr('class', 'overlay surface').attr('tabindex', 0)
    .attr('role', 'application').attr('aria-label', 'Timeline. Arrows move, Shift selects, Escape shows everything.');
  const shades = stretchedSvg(surface, run.steps, 1);
  const readout = box.append('div').attr('class', 'readout moment').attr('aria-live', 'polite');
  readout.append('p').attr('class', 'quiet').text('Point at a row or tap it to read it. Drag to choose a stretch.');
  let busy;

  function shade(isChosen) {
    shades.selectAll('rect').data(stretches(run.steps, isChosen).filter(({ value }) => !value)).join('rect')
      .attr('x', ({ from }) => from).attr('width', ({ from, to }) => to - from).attr('height', 1);
  }

  function read(step, row) {
    shades.selectAll('line').data([step + 0.5]).join('line').attr('class', 'limit').attr('x1', x => x).attr('x2', x => x).attr('y2', 1);
    chart.selectAll('.lane').classed('pointed', item => item === row);
    const lines = [
      `At ${time((step + 0.5) * run.stepNanos)}: ${rounded(busy[step].busy)} busy threads.`,
      row ? describeLanes(run, row, step) : describePath(run, step),
    ];
    readout.classed('pinned', true).selectAll('p').data([lines.join(' ')]).join('p').attr('class', null).text(line => line);
  }

  selection.link(() => {
    busy = busyThreads(run, selection.filters.threads?.lanes ?? run.ownLanes, selection.filters.operation?.index);
    drawBusy(busyTrack, busy, cores, mostBusy(busy, cores));
    shade(step => selection.hasStep[step]);
  });
  followPointer(surface, chart, run, selection, read, shade);
  followKeys(surface, chart, run, selection, read);
}

function pathRow(chart, run) {
  const [label, track] = timelineRow(chart, 'critical');
  label.text('Critical path');
  track.selectAll('div').data(stretches(run.steps, step => run.pathSteps[step]?.name).filter(({ value }) => value)).join('div')
    .style('left', ({ from }) => `${100 * from / run.steps}%`).style('width', ({ from, to }) => `${100 * (to - from) / run.steps}%`)
    .text(({ value, from, to }) => to - from > run.steps / 40 ? value : '');
}

function followPointer(surface, chart, run, selection, read, shade) {
  const stepAt = x => Math.max(0, Math.min(run.steps - 1, Math.floor(x / surface.node().clientWidth * run.steps)));
  let anchor = null;
  const dragged = event => {
    const [x] = d3.pointer(event);
    return anchor !== null && Math.abs(x - anchor) >= DRAG_PIXELS && [stepAt(Math.min(x, anchor)), stepAt(Math.max(x, anchor)) + 1];
  };
  const point = event => {
    const under = chart.selectAll('.lane').filter(function () {
      const { top, bottom } = this.getBoundingClientRect();
      return event.clientY >= top && event.clientY < bottom;
    });
    read(stepAt(d3.pointer(event)[0]), under.data()[0]);
  };
  surface
    .on('pointerdown', event => {
      anchor = event.button === 0 ? d3.pointer(event)[0] : null;
      surface.node().setPointerCapture(event.pointerId);
      point(event);
    })
    .on('pointermove', event => {
      const span = dragged(event);
      point(event);
      if (anchor !== null) {
        shade(step => span ? step >= span[0] && step < span[1] : selection.hasStep[step]);
      }
    })
    .on('pointerup pointercancel', event => {
      const span = event.type === 'pointerup' && dragged(event);
      anchor = null;
      span ? selection.chooseSteps(...span) : shade(step => selection.hasStep[step]);
    });
}

function followKeys(surface, chart, run, selection, read) {
  const stride = Math.ceil(run.steps / 50);
  let step = 0;
  let anchor = 0;
  let row = -1;
  surface.on('keydown', event => {
    const rows = chart.selectAll('.lane').data();
    const wanted = { ArrowLeft: step - stride, ArrowRight: step + stride, Home: 0, End: run.steps }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (wanted !== undefined) {
      step = Math.max(0, Math.min(run.steps - 1, wanted));
      anchor = event.shiftKey ? anchor : step;
      if (event.shiftKey) {
        selection.chooseSteps(Math.min(anchor, step), Math.max(anchor, step) + 1);
      }
    } else if (down) {
      row = Math.max(-1, Math.min(rows.length - 1, row + down));
    } else if (event.key === 'Escape') {
      selection.clear();
    } else {
      return;
    }
    event.preventDefault();
    read(step, rows[row]);
  });
}
