// Charts over time, and causal curves.

const LEFT = 44;
const RIGHT = 12;

// Draws into an SVG as wide as its parent, and again whenever that changes.
function responsive(parent, height, label, draw) {
  const holder = parent.append('div');
  const svg = holder.append('svg').attr('height', height).attr('width', '100%').attr('role', 'img').attr('aria-label', label);
  const redraw = () => {
    svg.selectAll('*').remove();
    draw(svg, holder.node().clientWidth);
  };
  redraw();
  addEventListener('resize', redraw);
  return svg;
}

function axes(svg, x, y, xFormat, yTicks) {
  const [left, right] = x.range();
  svg.append('g').attr('transform', `translate(0,${y.range()[0]})`)
    .call(d3.axisBottom(x).ticks((right - left) / 110).tickSize(3).tickFormat(xFormat));
  svg.append('g').attr('transform', `translate(${left},0)`)
    .call(d3.axisLeft(y).tickValues(yTicks).tickSize(left - right).tickFormat(d3.format('~g')));
}

// Lets the pointer and the arrow keys pick a step, and describes it below the chart.
function cursor(parent, svg, steps, idle, describe) {
  const readout = parent.append('p').attr('class', 'readout').attr('aria-live', 'polite').text(idle);
  const scale = () => d3.scaleLinear([0, steps], [LEFT, svg.node().clientWidth - RIGHT]);
  let step = 0;
  const moveTo = wanted => {
    step = Math.max(0, Math.min(steps - 1, Math.floor(wanted)));
    const x = scale()(step + 0.5);
    svg.selectAll('.cursor').data([x]).join('line').attr('class', 'cursor')
      .attr('x1', x).attr('x2', x).attr('y2', svg.attr('height'));
    readout.text(describe(step));
  };
  svg.attr('tabindex', 0)
    .on('pointermove', event => moveTo(scale().invert(d3.pointer(event)[0])))
    .on('keydown', event => {
      const stride = event.shiftKey ? 1 : 8;
      const wanted = { ArrowLeft: step - stride, ArrowRight: step + stride, Home: 0, End: steps }[event.key];
      if (wanted !== undefined) {
        event.preventDefault();
        moveTo(wanted);
      }
    });
}

const elapsed = nanos => nanos === 0 ? '0' : time(nanos).replace(/\.0+ |(\.\d*?)0+ /, '$1 ');

function busyChart(parent, report, { busy, cpu, path }, colourOf) {
  const steps = busy.length;
  const svg = responsive(parent, 196, 'Busy threads over time, above the critical path', (svg, width) => {
    const x = d3.scaleLinear([0, report.wall_ns], [LEFT, width - RIGHT]);
    const at = step => x(step / steps * report.wall_ns);
    const y = d3.scaleLinear([0, 1.1 * d3.max([report.cores, ...busy, ...cpu])], [140, 6]);
    svg.append('path').attr('class', 'area')
      .attr('d', d3.area((value, step) => at(step + 0.5), y(0), y).curve(d3.curveStep)(busy));
    axes(svg, x, y, elapsed, y.ticks(4).filter(Number.isInteger));
    svg.append('line').attr('class', 'limit')
      .attr('x1', at(0)).attr('x2', at(steps)).attr('y1', y(report.cores)).attr('y2', y(report.cores));
    svg.append('path').attr('class', 'line cpu').attr('d', d3.line((value, step) => at(step + 0.5), y)(cpu));
    svg.append('path').attr('class', 'line')
      .attr('d', d3.line((value, step) => at(step + 0.5), y).curve(d3.curveStep)(busy));

    svg.append('text').attr('x', LEFT - 6).attr('y', 183).attr('text-anchor', 'end').text('path');
    const boxes = svg.append('g').selectAll('svg').data(path).join('svg')
      .attr('x', box => at(box.from)).attr('y', 166).attr('width', box => at(box.to) - at(box.from)).attr('height', 26);
    boxes.append('rect').attr('width', '100%').attr('height', '100%').attr('fill', box => colourOf(box.name));
    boxes.filter(box => at(box.to) - at(box.from) > 40).append('text')
      .attr('class', 'stretch').attr('x', 4).attr('y', 17).text(box => box.name);
  });
  cursor(parent, svg, steps, 'Point at the chart, or focus it and use the arrow keys.', step => [
    `At ${time((step + 0.5) / steps * report.wall_ns)}: ${rounded(busy[step])} busy threads`,
    ...(cpu.length > 0 ? [`${rounded(cpu[step])} cores in use`] : []),
    `path in ${path.find(box => step < box.to).name}`,
  ].join(', '));
}

function counterChart(figure, report, { name, unit, values }) {
  const points = values.map((value, step) => [(step + 0.5) / values.length * report.wall_ns, value])
    .filter(([, value]) => value !== null);
  figure.append('figcaption').text(unit ? `${name} (${unit})` : name);
  const svg = responsive(figure, 110, `${name} over time`, (svg, width) => {
    const x = d3.scaleLinear([0, report.wall_ns], [LEFT, width - RIGHT]);
    const y = d3.scaleLinear([0, unit === '%' ? 100 : d3.max(values) || 1], [90, 6]).nice(3);
    axes(svg, x, y, elapsed, y.ticks(3));
    svg.append('path').attr('class', 'line').attr('d', d3.line(([at]) => x(at), ([, value]) => y(value))(points));
  });
  const summary = `Mean ${rounded(d3.mean(values) ?? 0)}, peak ${rounded(d3.max(values) ?? 0)}`;
  cursor(figure, svg, values.length, summary, step => {
    const [at, value] = d3.least(points, ([at]) => Math.abs(at - step / values.length * report.wall_ns)) ?? [0, 0];
    return `At ${time(at)}: ${rounded(value)} ${unit}`;
  });
}

// All curves share their scale, so that a steep one stands out.
function curveCharts(parent, curves) {
  const gains = curves.flatMap(curve => curve.predictions.map(point => point.gain));
  const domain = [Math.min(0, ...gains) - 5, Math.max(0, ...gains) + 5];
  const grid = parent.append('div').attr('class', 'multiples');
  curves.map(curve => [curve, grid.append('figure')]).forEach(([curve, figure]) => {
    figure.append('figcaption').text(`${curve.selected}: ${words(curve.measure)} of ${curve.point}`);
    const label = curve.predictions.map(point => `${point.speedup}% faster gains ${rounded(point.gain)}%`).join(', ');
    responsive(figure, 150, label, (svg, width) => {
      const x = d3.scaleLinear([0, 100], [LEFT, width - 2 * RIGHT]);
      const y = d3.scaleLinear(domain, [130, 6]).nice(4).clamp(true);
      axes(svg, x, y, speedup => `${speedup}%`, y.ticks(4));
      const points = [{ speedup: 0, gain: 0, low: 0, high: 0 }, ...curve.predictions];
      svg.append('path').attr('class', 'line').attr('d', d3.line(point => x(point.speedup), point => y(point.gain))(points));
      const dots = svg.append('g').selectAll('g').data(points).join('g')
        .attr('class', 'dot').attr('transform', point => `translate(${x(point.speedup)},0)`);
      dots.append('line').attr('y1', point => y(point.low ?? -1e9)).attr('y2', point => y(point.high ?? 1e9)).attr('opacity', 0.5);
      dots.append('circle').attr('cy', point => y(point.gain)).attr('r', 3);
    });
  });
}
