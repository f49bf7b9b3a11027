// The page of a report, from top to bottom.

function heading(main, report, requests) {
  document.title = `${report.program} - rocprof-sys report`;
  d3.select('h1').text(report.program);
  d3.select('#source').text(report.trace);
  if (report.wall_ns > 0) {
    figures(main, [
      ['Wall time', time(report.wall_ns)],
      ['Cores', report.cores],
      report.service
        ? ['Requests', count(requests)]
        : ['At most one thread busy', `${percent(report.serial_share)} of the time`],
      ...(report.partial ? [['Data', 'partial']] : []),
    ]);
  }
}

function findings(box, report, scopes, selection) {
  if (report.findings.length === 0) {
    box.append('p').text(report.explanation);
  }
  const cards = box.selectAll('article').data(report.findings).join('article').attr('class', 'finding');
  const gain = cards.append('div');
  gain.append('div').attr('class', 'gain').text(finding => time(finding.cost_ns));
  gain.append('div').attr('class', 'quiet').text(finding => finding.operation
    ? `to gain in ${finding.operation}` : `to gain, ${percent(finding.cost_ns / report.wall_ns)} of the run`);
  const body = cards.append('div');
  body.append('h3').text(finding => finding.title);
  body.append('p').text(finding => finding.evidence);
  body.filter(finding => finding.place.length > 0).append('p').call(p => p.append('b').text('At ')).append('code')
    .attr('title', finding => finding.place.join('\n')).text(finding => finding.place.map(withoutPackage).join(' ← '));
  body.append('p').call(p => p.append('b').text('Try: ')).append('span').text(finding => finding.advice);
  body.filter(finding => finding.confirm).append('details').call(more => more.append('summary').text('Measure the gain first'))
    .append('code').text(finding => finding.confirm);
  button(gain, 'Show where', (event, finding) => {
    const index = report.findings.indexOf(finding);
    const { from, to, lanes } = scopes[index];
    const { run } = selection;
    const operation = run.operations.findIndex(({ name }) => name === finding.operation);
    selection.choose({
      time: selection.stretch(from, to),
      threads: lanes.length > 0 ? { label: lanes.length === 1 ? run.lanes[lanes[0]].name : `the threads of finding ${index + 1}`, lanes } : null,
      operation: operation < 0 ? null : { label: finding.operation, index: operation },
    });
    document.getElementById('timeline').scrollIntoView({ block: 'start' });
  });
}

start((main, { report, requests, causal }, [details]) => {
  heading(main, report, requests);
  perfettoButton(report);
  if (report.wall_ns === 0) {
    notes(main, 'About this trace', report.notes);
    return;
  }
  const run = new Run(details.run);
  const selection = new Selection(run);
  const top = columns(main);
  findings(section(top, 'findings', 'Findings'), report, details.findings, selection);
  if (report.scaling.length > 1) {
    scalingCurve(section(top, 'scaling', 'Would more cores help?'), report);
  }
  notes(main, 'About this trace', report.notes);

  const linked = main.append('div').attr('id', 'linked');
  selectionBar(linked, selection);
  timeline(linked, run, selection, report.cores);
  operations(linked, report, run, selection);
  whoWaitsForWhom(linked, run, selection);
  const pair = columns(linked);
  criticalPath(pair, report, run, selection);
  methods(pair, linked, run, selection);
  threads(linked, run, selection);
  pools(linked, report, run, selection);
  tasks(linked, run, selection);

  const rest = main.append('div').attr('id', 'whole-run');
  rest.append('p').attr('class', 'quiet').text('What follows is about the whole run, whatever is selected.');
  inTheJvm(rest, report);
  if (causal) {
    experiments(rest, causal);
  }
  outsideTheJvm(rest, report, details.counters);
  rest.property('hidden', rest.select('section').empty());
});
