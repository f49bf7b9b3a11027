// The flame graph, with callers above what they call.

const SOURCES = { cpu: 'CPU time', wall: 'Wall time', alloc: 'Allocation', lock: 'Lock waits' };
const ROW = 18;
const NARROWEST = 0.002;

function flameGraph(parent, flames) {
  const buttons = parent.append('div').attr('class', 'sources').selectAll('button').data(flames).join('button')
    .attr('type', 'button').text(flame => SOURCES[flame.source]).on('click', (event, flame) => load(flame));
  const readout = parent.append('p').attr('class', 'readout').attr('aria-live', 'polite');
  const graph = parent.append('div').attr('class', 'flame').attr('tabindex', 0)
    .attr('role', 'application').attr('aria-label', 'Flame graph').on('keydown', navigate);
  let root, selected, format;

  function load(flame) {
    buttons.attr('aria-pressed', other => other === flame);
    format = flame.source === 'alloc' ? bytes : time;
    root = d3.stratify().id((box, index) => `${index}`).parentId(box => box.parent < 0 ? null : `${box.parent}`)(flame.boxes);
    root.each(node => { node.value = node.data.weight; });
    d3.partition()(root);
    zoomTo(root);
  }

  function zoomTo(node) {
    const x = d3.scaleLinear([node.x0, node.x1], [0, 1]).clamp(true);
    const shown = [...node.ancestors().slice(1), ...node.descendants().filter(box => x(box.x1) - x(box.x0) >= NARROWEST)];
    graph.style('height', `${(d3.max(shown, box => box.depth) + 1 || 1) * ROW}px`)
      .selectAll('div').data(shown).join('div')
      .attr('class', box => box.data.origin)
      .style('top', box => `${box.depth * ROW}px`)
      .style('left', box => `${100 * x(box.x0)}%`)
      .style('width', box => `${100 * (x(box.x1) - x(box.x0))}%`)
      .attr('title', describe)
      .text(box => withoutPackage(box.data.name))
      .on('click', (event, box) => zoomTo(box));
    select(node);
  }

  function describe(node) {
    return `${node.data.name}: ${format(node.value)} (${percent(node.value / root.value)})`;
  }

  function select(node) {
    selected = node;
    graph.selectAll('div').classed('selected', box => box === node);
    readout.text(describe(node));
  }

  function navigate(event) {
    const shown = graph.selectAll('div').data();
    const row = d3.sort(shown.filter(box => box.depth === selected.depth), box => box.x0);
    const moves = {
      ArrowUp: () => selected.parent,
      ArrowDown: () => shown.find(box => box.parent === selected),
      ArrowLeft: () => row[row.indexOf(selected) - 1],
      ArrowRight: () => row[row.indexOf(selected) + 1],
    };
    if (event.key === 'Enter' || event.key === 'Escape') {
      zoomTo(event.key === 'Enter' ? selected : root);
    } else if (event.key in moves) {
      select(moves[event.key]() ?? selected);
      graph.select('.selected').node()?.scrollIntoView({ block: 'nearest' });
    } else {
      return;
    }
    event.preventDefault();
  }

  load(flames[0]);
}
