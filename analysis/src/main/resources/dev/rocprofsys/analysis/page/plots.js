// Line charts, by uPlot: the scaling curve, counters and causal curves.

const MAX_CURVES = 24;

// `x` and each of `lines` are { label, values, format }. A line also has a colour's name, and uPlot's own options.
function plot(parent, { description, height, x, lines, yRange, bands }) {
  const holder = parent.append('div').attr('class', 'plot').attr('role', 'img').attr('aria-label', description);
  const axis = format => ({
    stroke: () => colour('quiet'),
    grid: { stroke: () => colour('rule'), width: 1 },
    ticks: { show: false },
    values: (chart, ticks) => ticks.map(tick => tick === null ? '' : format(tick)),
  });
  const readable = format => (chart, value) => value === null ? '–' : format(value);
  const chart = new uPlot({
    width: holder.node().clientWidth,
    height,
    bands,
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false, ...x.scale }, y: { range: yRange } },
    axes: [{ ...axis(x.format), size: 28, space: 70, ...x.axis }, { ...axis(lines[0].tick ?? lines[0].format), size: 56, space: 24 }],
    series: [
      { label: x.label, value: readable(x.format) },
      ...lines.map(line => ({
        label: line.label, value: readable(line.format), stroke: () => colour(line.colour), width: 2, spanGaps: true, ...line.options,
      })),
    ],
  }, [x.values, ...lines.map(line => line.values)], holder.node());
  // uPlot listens only to the mouse.
  d3.select(chart.over).on('pointerdown pointermove', event => chart.setCursor({ left: d3.pointer(event)[0], top: 0 }));
  onWidthChange(holder, () => chart.setSize({ width: holder.node().clientWidth, height }));
  onColourChange(() => chart.redraw(false, true));
}

function scalingCurve(box, { scaling, cores, wall_ns: wall }) {
  const best = d3.least(scaling, point => point.wall_ns);
  const enough = scaling.find(point => point.wall_ns <= 1.05 * best.wall_ns);
  const own = scaling.find(point => point.cores === cores) ?? { wall_ns: wall };
  box.append('p').attr('class', 'verdict').text(enough.cores <= cores
    ? `No. As it is written, it gains little from more than ${plural(enough.cores, 'core')}.`
    : `With ${count(enough.cores)} cores it should be ${rounded(own.wall_ns / enough.wall_ns)} times as fast as with ${count(cores)}. More gain little.`);
  if (own.wall_ns < 0.85 * wall) {
    box.append('p').attr('class', 'quiet').text(`The curve assumes free cores. It gives ${time(own.wall_ns)} for this run, which took ${time(wall)}.`);
  }
  const counts = scaling.map(point => point.cores);
  plot(box, {
    description: scaling.map(point => `${plural(point.cores, 'core')}: ${time(point.wall_ns)}`).join(', '),
    height: 150,
    yRange: (chart, least, most) => [0, 1.05 * most],
    x: {
      label: 'Cores', values: counts, format: count,
      scale: { distr: 2 }, axis: { space: 24, size: 24 },
    },
    lines: [
      { label: 'Predicted', colour: 'accent', format: time, tick: tickTime, values: scaling.map(point => point.wall_ns) },
      {
        label: 'Ideal', colour: 'quiet', format: time, options: { dash: [4, 4], width: 1, points: { show: false } },
        values: counts.map(number => scaling[0].wall_ns * counts[0] / number),
      },
    ],
  });
}

function multiples(box, items, draw) {
  // The grid must have all its cells before a chart measures its width.
  box.append('div').attr('class', 'multiples').selectAll('figure').data(items).join('figure')
    .each((item, index, nodes) => draw(d3.select(nodes[index]), item));
}

function counterCharts(box, counters, wall) {
  multiples(box, counters, (figure, { name, unit, values }) => {
    const summary = `mean ${rounded(d3.mean(values) ?? 0)}, peak ${rounded(d3.max(values) ?? 0)}`;
    figure.append('figcaption').text(`${name}${unit ? ` (${unit})` : ''}: ${summary}`);
    plot(figure, {
      description: `${name} over time`,
      height: 120,
      yRange: [0, unit === '%' ? 100 : 1.05 * d3.max(values) || 1],
      x: { label: 'At', format: tickTime, values: values.map((value, step) => (step + 0.5) / values.length * wall) },
      lines: [{ label: 'Value', colour: 'accent', format: rounded, tick: d3.format('~g'), values, options: { points: { show: false } } }],
    });
  });
}

// All curves share their scale, so that a steep one stands out.
function causalCurves(box, allCurves) {
  const curves = allCurves.slice(0, MAX_CURVES);
  const gains = curves.flatMap(curve => curve.predictions.map(point => point.gain));
  const format = value => `${d3.format('.3~g')(value)}%`;
  multiples(box, curves, (figure, curve) => {
    const points = [{ speedup: 0, gain: 0, low: 0, high: 0 }, ...curve.predictions];
    const bound = (label, key) => ({
      label, colour: 'bar', format, values: points.map(point => point[key] ?? null), options: { width: 1, points: { show: false } },
    });
    figure.append('figcaption').text(`${curve.selected}: ${words(curve.measure)} of ${curve.point}`);
    plot(figure, {
      description: curve.predictions.map(point => `${point.speedup}% faster gains ${rounded(point.gain)}%`).join(', '),
      height: 150,
      yRange: [Math.min(0, ...gains) - 5, Math.max(0, ...gains) + 5],
      x: { label: 'Faster by', format, values: points.map(point => point.speedup), scale: { range: [0, 100] } },
      lines: [{ label: 'Gain', colour: 'accent', format, values: points.map(point => point.gain) }, bound('Low', 'low'), bound('High', 'high')],
      bands: [{ series: [3, 2], fill: 'rgba(120, 160, 230, 0.2)' }],
    });
  });
}
