// Who waits for whom, as bands from the waiting threads to what they wait for, and as a table.

const MOST_BANDS = 8;
const OUTSIDE = { io: 'I/O', sleep: 'a timer' };

function whoWaitsForWhom(parent, run, selection) {
  if (!run.time.keys.some(activity => WAITS.has(activity.cause))) {
    return;
  }
  const box = section(parent, 'waits', 'Who waits for whom', 'The threads on the left wait for what is on the right. Time is summed over threads, and idle time is left out.');
  const picture = box.append('div').attr('class', 'bands');
  const fill = table(box, [], [
    wordColumn('Waiting', wait => wait.waiter.name),
    withBars(timeColumn('Time', wait => wait.nanos)),
    wordColumn('For', wait => wait.awaited),
    wordColumn('In', wait => wait.call),
    wordColumn('At', wait => wait.place),
  ], { choose: ({ waiter }) => selection.toggleThreads(waiter.name, waiter.lanes) });

  // Waits that differ only in which of a group's threads ended them are one row.
  const kinds = d3.groups(run.time.keys.filter(activity => WAITS.has(activity.cause)),
    activity => JSON.stringify([activity.cause, awaitedBy(activity), activity.call, activity.place])).map(([, alike]) => alike);
  const kindOf = new Map(kinds.flatMap((alike, kind) => alike.map(activity => [activity, kind])));
  const kindOfKey = Int32Array.from(run.time.keys, activity => kindOf.get(activity) ?? -1);

  function awaitedBy({ waker, cause, target }) {
    if (waker < 0) {
      return withoutPackage(target) || OUTSIDE[cause] || 'an unknown thread';
    }
    return cause === 'lock' && target ? `${withoutPackage(target)}, held by ${run.groupOf(waker).name}` : run.groupOf(waker).name;
  }

  selection.link(() => {
    const { lane, key, amount } = run.time;
    const sums = new Map();
    selection.forEachRow(run.time, row => {
      if (kindOfKey[key[row]] >= 0 && !run.groupOf(lane[row]).background) {
        const id = kindOfKey[key[row]] * run.groups.length + run.lanes[lane[row]].group;
        sums.set(id, (sums.get(id) ?? 0) + amount[row]);
      }
    });
    const waits = d3.sort(Array.from(sums, ([id, nanos]) => {
      const [activity] = kinds[Math.floor(id / run.groups.length)];
      return { ...activity, waiter: run.groups[id % run.groups.length], awaited: awaitedBy(activity), nanos };
    }), wait => -wait.nanos);
    drawBands(picture, waits);
    return fill(waits);
  });
}

function drawBands(picture, waits) {
  const total = d3.sum(waits, wait => wait.nanos);
  const all = d3.flatRollup(waits, alike => d3.sum(alike, wait => wait.nanos), wait => wait.waiter.name, wait => wait.awaited, wait => wait.cause);
  const bands = d3.sort(all.map(([from, to, cause, nanos]) => ({ from, to, cause, nanos })), band => -band.nanos)
    .filter((band, rank) => rank < MOST_BANDS && band.nanos >= 0.01 * total);
  const ends = ['from', 'to'].map(end => [...new Set(bands.map(band => band[end]))]);
  const rows = Math.max(1, ends[0].length, ends[1].length);
  picture.selectChildren().remove();
  picture.style('height', `${bands.length > 0 ? 30 * rows : 0}px`);
  const names = list => picture.append('div').selectAll('div').data(list).join('div').attr('title', name => name).text(name => name);
  names(ends[0]);
  stretchedSvg(picture, 1, rows).selectAll('path').data(bands).join('path')
    .attr('d', d3.linkHorizontal().source(band => [0, ends[0].indexOf(band.from) + 0.5]).target(band => [1, ends[1].indexOf(band.to) + 0.5]))
    .style('stroke', band => `var(--${band.cause})`).style('stroke-width', band => Math.max(2, 24 * band.nanos / bands[0].nanos))
    .append('title').text(band => `${band.from}: ${time(band.nanos)} ${CAUSE_WORDS.get(band.cause)}, for ${band.to}`);
  names(ends[1].map(name => `→ ${name}`));
}
