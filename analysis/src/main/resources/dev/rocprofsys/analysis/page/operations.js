// Requests, tests or the instances of a region, and the slowest of each as a waterfall.

function operations(parent, report, run, selection) {
  const rows = [...(report.operations ?? []), ...(report.region ? [report.region] : [])]
    .filter((row, index, all) => all.findIndex(other => other.name === row.name) === index);
  const indexOf = name => run.operations.findIndex(operation => operation.name === name);
  const choose = ({ name }) => selection.choose(
    { operation: selection.filters.operation?.label === name || indexOf(name) < 0 ? null : { label: name, index: indexOf(name) } });
  tableSection(parent, 'operations', 'Operations', 'Requests, tests and the like, in the whole run. Choose one to see only its time.', rows, [
    wordColumn('Operation', row => row.name),
    withBars(timeColumn('p99', row => row.p99_ns)),
    timeColumn('Median', row => row.p50_ns),
    numberColumn('Count', row => row.count),
    numberColumn('Per second', row => row.per_second ?? row.count / report.wall_ns * 1e9, rounded),
  ], { choose });

  const slowest = d3.greatest(run.operations, operation => operation.bars[0]?.nanos ?? 0);
  if (slowest?.bars.length > 0) {
    const box = section(parent, 'waterfall', '');
    const body = box.append('div');
    let shown;
    selection.link(() => {
      const wanted = run.operations[selection.filters.operation?.index] ?? slowest;
      if (wanted !== shown) {
        shown = wanted;
        box.select('h2').text(`The slowest ${shown.name}`);
        body.selectChildren().remove();
        waterfall(body, shown);
      }
    });
  }
}

function waterfall(body, { start_ns: start, bars, left_out: leftOut }) {
  if (bars.length === 0) {
    body.append('p').text('The trace has counted this operation, but holds no instance of it.');
    return;
  }
  const length = Math.max(1, d3.max(bars, bar => bar.from + bar.nanos));
  const share = nanos => `${100 * nanos / length}%`;
  body.append('p').attr('class', 'quiet').text(`It began at ${time(start)} and took ${time(bars[0].nanos)}.`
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
    const late = bar.from > length / 2;
    track.append('span').style(late ? 'right' : 'left', share(late ? length - bar.from : bar.from)).attr('title', about).text(about);
  }
}
