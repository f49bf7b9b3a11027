// Requests, tests or the instances of a region, and a slow one of each as a waterfall.

function operations(parent, report, run, selection) {
  const choose = ({ name }) => {
    const index = run.operations.findIndex(operation => operation.name === name);
    selection.choose({ operation: selection.filters.operation?.index === index ? null : { label: name, index } });
  };
  if (report.operations.length === 0) {
    return;
  }
  const pair = columns(parent);
  tableSection(pair, 'operations', 'Operations', 'Requests, tests and the like, in the whole run. Choose one to see only its time.', report.operations, [
    wordColumn('Operation', row => row.name),
    withBars(timeColumn('p99', row => row.p99_ns)),
    timeColumn('Median', row => row.p50_ns),
    numberColumn('Count', row => row.count),
    numberColumn('Per second', row => row.per_second, rounded),
    ...(report.operations.some(row => row.errors > 0) ? [numberColumn('Errors', row => row.errors)] : []),
  ], { choose });

  const average = section(pair, 'average', '', 'Where its time goes, over the whole run.');
  const fill = table(average, [], [wordColumn('Part', part => part.name), withBars(timeColumn('Time', part => part.ns))],
    { empty: 'Only the costliest operations have their time divided.' });
  const slow = section(parent, 'waterfall', '');
  const body = slow.append('div');
  let shown;
  selection.link(() => {
    const wanted = selection.filters.operation?.index ?? 0;
    if (wanted !== shown) {
      shown = wanted;
      average.select('h2').text(`An average ${report.operations[shown].name}`);
      slow.select('h2').text(`A slow ${report.operations[shown].name}`);
      body.selectChildren().remove();
      waterfall(body, run.operations[shown]);
      return fill(report.operations[shown].time);
    }
  });
}

function waterfall(body, { start_ns: start, bars, left_out: leftOut }) {
  if (bars.length === 0) {
    body.append('p').text('The trace has counted this operation, but holds no instance of it.');
    return;
  }
  const length = Math.max(1, d3.max(bars, bar => bar.from + bar.nanos));
  const share = nanos => `${100 * nanos / length}%`;
  body.append('p').attr('class', 'quiet').text(`It began at ${time(start)} and took ${time(bars[0].nanos)}. At most one in twenty of those recorded is slower.`
    + (leftOut > 0 ? ` Its ${plural(leftOut, 'shortest part')} did not fit.` : ''));
  legend(body, [['bar', 'a region or task'], ...CAUSES.filter(([name]) => bars.some(bar => bar.cause === name)),
    ...(bars.some(bar => bar.cause === 'queued') ? [['queued', 'queued for a thread']] : [])]);
  const chart = body.append('div').attr('class', 'timeline waterfall');
  timeAxis(chart, length);
  for (const bar of bars) {
    const [label, track] = timelineRow(chart, 'step');
    const about = [time(bar.nanos), bar.detail && withoutPackage(bar.detail)].filter(Boolean).join(', ');
    label.style('padding-left', `${Math.min(8, bar.depth) * 8}px`).attr('title', bar.name).text(bar.name);
    track.append('div').style('left', share(bar.from)).style('width', share(bar.nanos)).style('background', `var(--${bar.cause ?? 'bar'})`);
    // The text goes where there is most room: before the bar, in it or after it.
    const end = bar.from + bar.nanos;
    const [, side, offset] = d3.greatest([[bar.from, 'right', length - bar.from], [bar.nanos, 'left', bar.from], [length - end, 'left', end]], ([room]) => room);
    track.append('span').style(side, share(offset)).attr('title', about).text(about);
  }
}
