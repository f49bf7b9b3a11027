// The flame graph, with search, zoom and a view from the leaves.

const FLAME_ROW = 18;
const NARROWEST_PIXELS = 1.5;
// Browsers refuse a taller canvas. Zooming does not help below this, but the view from the leaves does.
const MOST_FLAME_ROWS = 400;
const CHARACTER_PIXELS = 6.7;

class FlameGraph {
  #view = { fromLeaves: false, ownOnly: false };
  #paths = new Map();
  #isMatch = [];

  // `calls` has the frames and stacks. A source is { label, format, isCpu, stacks() }, where each stack is
  // { stack, weight }. `fill` gives a box's colour, and `remark` adds to its readout.
  constructor(box, calls, sources, { fill, remark = () => '', colours }) {
    Object.assign(this, { calls, sources, source: sources[0], fill, remark });
    const controls = box.append('div').attr('class', 'controls');
    this.pressSource = choice(controls, 'sources', sources.map(source => [source.label, source]), source => this.#change({}, source));
    this.pressDirection = choice(controls, 'directions', [['From the callers', false], ['From the leaves', true]],
      fromLeaves => this.#change({ fromLeaves }));
    const own = controls.append('label');
    this.ownOnly = own.append('input').attr('type', 'checkbox').on('change', event => this.#change({ ownOnly: event.target.checked }));
    own.append('span').text(' Hide the JDK');
    this.search = controls.append('input').attr('type', 'search').attr('placeholder', 'Search').attr('aria-label', 'Search the flame graph')
      .on('input', event => this.#find(name => name.toLowerCase().includes(event.target.value.toLowerCase())));
    button(controls, 'Reset', () => this.reset()).attr('class', 'reset');
    this.total = controls.append('span').attr('class', 'matches').attr('aria-live', 'polite');
    legend(box, [...colours, ['match', 'found by the search']]);
    this.readout = box.append('p').attr('class', 'readout').attr('aria-live', 'polite');
    this.holder = box.append('div').attr('class', 'flame');
    this.canvas = this.holder.append('canvas').attr('tabindex', 0).attr('role', 'application')
      .attr('aria-label', 'Flame graph. Arrows move, Enter zooms, Escape goes back.')
      .on('pointermove', event => this.#point(this.#boxAt(event)))
      .on('click', event => this.#zoom(this.#boxAt(event) ?? this.zoomed))
      .on('keydown', event => this.#navigate(event));
    this.outline = this.holder.append('div').attr('class', 'outline');
    onWidthChange(this.holder, () => this.#zoom(this.zoomed));
    onColourChange(() => this.#zoom(this.zoomed));
  }

  // Asks the source for its stacks again.
  update() {
    const view = { ...this.#view, isCpu: this.source.isCpu };
    const id = JSON.stringify(view);
    const pathOf = this.#paths.get(id) ?? this.#paths.set(id, pathsFor(this.calls, view)).get(id);
    this.root = new FlameBox(-1, null, this.source.stacks().map(item => ({ ...item, path: pathOf(item.stack) })));
    this.#sumMatches();
    this.#zoom(this.root);
  }

  // Shows who calls a method that uses the CPU.
  showCallersOf(method) {
    this.#view = { fromLeaves: true, ownOnly: false };
    this.ownOnly.property('checked', false);
    this.pressDirection(true);
    if (!this.source.isCpu) {
      this.pressSource(this.sources.find(source => source.isCpu));
    }
    this.search.property('value', method);
    this.#find(name => name === method);
    this.#zoom(this.root.children.find(box => this.#nameOf(box) === method) ?? this.root);
    this.holder.node().parentNode.scrollIntoView({ block: 'nearest' });
  }

  reset() {
    this.search.property('value', '');
    this.ownOnly.property('checked', false);
    this.#isMatch = [];
    this.#view.ownOnly = false;
    this.pressDirection(false);
  }

  #change(view, source = this.source) {
    Object.assign(this.#view, view);
    this.source = source;
    this.update();
  }

  #find(matches) {
    this.#isMatch = this.search.property('value') ? this.calls.frames.map(frame => matches(frame.name)) : [];
    this.#sumMatches();
    this.#zoom(this.zoomed);
  }

  // A stack counts once, however many of its frames match.
  #sumMatches() {
    const matches = stack => this.calls.stacks[stack.stack].some(frame => this.#isMatch[frame]);
    const found = this.#isMatch.length > 0 && d3.sum(this.root.stacks.filter(matches), stack => stack.weight);
    this.total.text(found === false ? '' : found === 0 ? 'Not found' : `Found in ${this.#amount(found)}`);
  }

  #amount(weight) {
    return `${this.source.format(weight)} (${percent(weight / this.root.weight)})`;
  }

  #nameOf(box) {
    return this.calls.frames[box.frame]?.name ?? 'all';
  }

  #zoom(box) {
    const width = this.holder.node().clientWidth;
    const x = d3.scaleLinear([box.start, box.start + (box.weight || 1)], [0, width]).clamp(true);
    this.zoomed = box;
    this.shown = box.withRelatives(box.weight * NARROWEST_PIXELS / Math.max(1, width)).filter(other => other.depth < MOST_FLAME_ROWS);
    this.extent = other => [x(other.start), x(other.start + other.weight)];
    const height = (d3.max(this.shown, other => other.depth) + 1) * FLAME_ROW;
    const pen = this.canvas.attr('width', width * devicePixelRatio).attr('height', height * devicePixelRatio)
      .style('height', `${height}px`).node().getContext('2d');
    const known = new Map();
    const named = name => known.get(name) ?? known.set(name, colour(name).trim()).get(name);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px ui-monospace, monospace';
    for (const other of this.shown) {
      const [left, right] = this.extent(other);
      const room = Math.floor((right - left - 6) / CHARACTER_PIXELS);
      pen.fillStyle = this.#isMatch[other.frame] ? named('match') : this.fill(other, named, this.root);
      pen.fillRect(left, other.depth * FLAME_ROW, Math.max(1, right - left - 1), FLAME_ROW - 1);
      if (room >= 3) {
        const name = withoutPackage(this.#nameOf(other));
        pen.fillStyle = named('ink');
        pen.fillText(name.length > room ? `${name.slice(0, room - 1)}…` : name, left + 3, other.depth * FLAME_ROW + 13);
      }
    }
    this.#point(box);
  }

  #boxAt(event) {
    const [x, y] = d3.pointer(event);
    return this.shown.find(box => box.depth === Math.floor(y / FLAME_ROW) && x >= this.extent(box)[0] && x < this.extent(box)[1]);
  }

  #point(box = this.pointed) {
    const [left, right] = this.extent(box);
    this.pointed = box;
    this.outline.style('left', `${left}px`).style('width', `${right - left}px`).style('top', `${box.depth * FLAME_ROW}px`);
    this.readout.text(box.weight === 0 ? 'Nothing in this selection.' : `${this.#nameOf(box)}: ${this.#amount(box.weight)}${this.remark(box)}`);
  }

  #navigate(event) {
    const row = d3.sort(this.shown.filter(box => box.depth === this.pointed.depth), box => box.start);
    const moves = {
      ArrowUp: this.pointed.parent ?? undefined,
      ArrowDown: this.shown.find(box => box.parent === this.pointed),
      ArrowLeft: row[row.indexOf(this.pointed) - 1],
      ArrowRight: row[row.indexOf(this.pointed) + 1],
    };
    if (event.key === 'Enter' || event.key === 'Escape') {
      this.#zoom(event.key === 'Enter' ? this.pointed : this.root);
    } else if (event.key in moves) {
      this.#point(moves[event.key]);
      this.outline.node().scrollIntoView({ block: 'nearest' });
    } else {
      return;
    }
    event.preventDefault();
  }
}
