// What the reader has chosen. Each linked part of the page is drawn anew from it.

class Selection {
  // Each filter is null or has a `label`. `time` has the steps `from` and `to`, `threads` has `lanes`, `operation` has `index`.
  filters = { time: null, threads: null, operation: null };
  #views = [];

  constructor(run) {
    this.run = run;
    this.#mark();
  }

  get isEmpty() {
    return Object.values(this.filters).every(filter => filter === null);
  }

  // Draws the view now, and after each change.
  link(view) {
    this.#views.push(view);
    view();
  }

  // The browser's performance tools show each change as a measure named "selection".
  async choose(filters) {
    const start = performance.now();
    Object.assign(this.filters, filters);
    this.#mark();
    await Promise.all(this.#views.map(view => view()));
    requestAnimationFrame(() => setTimeout(() => performance.measure('selection', { start })));
  }

  clear() {
    this.choose({ time: null, threads: null, operation: null });
  }

  // The filter for those steps, which is none if they are all.
  stretch(from, to) {
    const { steps, stepNanos } = this.run;
    return to - from === steps ? null : { label: `${time(from * stepNanos)} to ${time(to * stepNanos)}`, from, to };
  }

  chooseSteps(from, to) {
    this.choose({ time: this.stretch(from, to) });
  }

  // Choosing the same threads again lets go of them.
  toggleThreads(label, lanes) {
    const same = this.filters.threads?.lanes.join() === lanes.join();
    this.choose({ threads: same ? null : { label, lanes } });
  }

  // Calls the action with the number of each row of the amounts that is in the selection.
  forEachRow({ lane, step, key, keys }, action) {
    const operation = this.filters.operation?.index;
    const hasKey = Uint8Array.from(keys, item => operation === undefined || item.operation === operation);
    for (let row = 0; row < key.length; row++) {
      if (this.hasStep[step[row]] && this.hasLane[lane[row]] && hasKey[key[row]]) {
        action(row);
      }
    }
  }

  // The keys of the amounts that occur in the selection, each with the sum of its amounts.
  totals(amounts) {
    const sums = new Float64Array(amounts.keys.length);
    this.forEachRow(amounts, row => { sums[amounts.key[row]] += amounts.amount[row]; });
    return amounts.keys.flatMap((key, index) => sums[index] > 0 ? [{ key, amount: sums[index] }] : []);
  }

  #mark() {
    const { time, threads } = this.filters;
    this.hasStep = new Uint8Array(this.run.steps).fill(1, time?.from, time?.to);
    this.hasLane = new Uint8Array(this.run.lanes.length).fill(threads ? 0 : 1);
    threads?.lanes.forEach(lane => { this.hasLane[lane] = 1; });
  }
}

// Stays at the top of the window, and says what is chosen.
function selectionBar(parent, selection) {
  const bar = parent.append('div').attr('id', 'selection').attr('role', 'status');
  const hint = bar.append('span');
  const chips = bar.append('span').attr('class', 'chips');
  const clear = button(bar, 'Show everything', () => selection.clear()).attr('class', 'clear');
  selection.link(() => {
    bar.classed('active', !selection.isEmpty);
    hint.text(selection.isEmpty ? 'Showing the whole run. Drag over the timeline, or choose a thread or a finding, to see only that below.' : 'Showing only');
    chips.selectAll('button').data(Object.entries(selection.filters).filter(([, filter]) => filter)).join('button')
      .attr('type', 'button').attr('title', 'Remove this filter').text(([, filter]) => `${filter.label} ×`)
      .on('click', (event, [name]) => selection.choose({ [name]: null }));
    clear.property('hidden', selection.isEmpty);
  });
}
