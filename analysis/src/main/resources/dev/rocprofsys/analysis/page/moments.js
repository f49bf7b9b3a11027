// Sentences about one step of the timeline.

// Such as "waiting for a lock or permit in synchronized at Bank.pay:12, held up by teller-2".
function describeActivity(run, { cause, call, place, waker, doing }) {
  return CAUSE_WORDS.get(cause)
    + (call ? ` in ${call}` : doing && cause !== 'idle' ? ` in "${doing}"` : '')
    + (place ? ` at ${withoutPackage(place)}` : '')
    + (waker >= 0 ? `, held up by ${run.lanes[waker].name}` : '');
}

function describeLanes(run, { name, lanes, group }, step) {
  const activities = run.activitiesAt(lanes, step);
  if (activities.length === 0) {
    return run.groupOf(lanes[0]).background ? `${name}: nothing of its own.` : `${name}: not yet started, or ended.`;
  }
  const total = d3.sum(activities, activity => activity.nanos);
  const parts = d3.sort(d3.groups(activities, activity => activity.cause), ([, items]) => -d3.sum(items, item => item.nanos))
    .map(([, items]) => ({ main: items[0], nanos: d3.sum(items, item => item.nanos) }))
    .filter(({ nanos }, rank) => rank < 3 && nanos >= 0.05 * Math.min(total, run.stepNanos))
    .map(({ main, nanos }) => group
      ? `${rounded(nanos / run.stepNanos)} ${describeActivity(run, { ...main, waker: -1 })}`
      : `${percent(nanos / total)} ${describeActivity(run, main)}`);
  return `${name}: ${parts.join('; ')}.`;
}

// Which thread the path is on, since when, what that thread waits for, and who waits for that thread.
function describePath(run, step) {
  const here = run.has_one_path && run.pathSteps[step];
  if (!here) {
    return '';
  }
  const nameOf = lane => run.lanes[lane].name;
  const { from, to } = stretches(run.steps, other => run.pathSteps[other]?.lane).find(stretch => step < stretch.to);
  const [own] = run.activitiesAt([here.lane], step);
  const waiter = run.activitiesAt(run.ownLanes, step).find(activity => activity.waker === here.lane);
  const before = run.pathSteps[from - 1];
  return `The critical path is in "${here.name}" on ${nameOf(here.lane)}`
    + (own ? `, which is ${describeActivity(run, { ...own, doing: '' })}.` : '.')
    + ` It stays on that thread from ${time(from * run.stepNanos)} to ${time(to * run.stepNanos)}`
    + (before ? `, after "${before.name}" on ${nameOf(before.lane)}.` : '.')
    + (waiter ? ` ${nameOf(waiter.lane)} waits for it${waiter.call ? ` in ${waiter.call}` : ''}.` : '');
}
