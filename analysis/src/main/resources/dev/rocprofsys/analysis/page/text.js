// Numbers as people read them.

function rounded(value) {
  const size = Math.abs(value);
  return value.toFixed(size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

function time(nanos) {
  const [unit, size] = [['s', 1e9], ['ms', 1e6], ['µs', 1e3]].find(([, size]) => nanos >= size * 0.9995) ?? [];
  return unit ? `${rounded(nanos / size)} ${unit}` : `${Math.round(nanos)} ns`;
}

function bytes(count) {
  return count >= 999.5e6 ? `${rounded(count / 1e9)} GB` : `${rounded(count / 1e6)} MB`;
}

function percent(share) {
  return `${Math.round(100 * (share || 0))}%`;
}

function count(number) {
  return number.toLocaleString('en-US');
}

function words(constant) {
  return { io: 'I/O', gpu: 'GPU', mpi: 'MPI', hand_off: 'hand-off' }[constant] ?? constant?.replaceAll('_', ' ') ?? '';
}

function withoutPackage(name) {
  return name.replace(/^[a-z_][a-z0-9_.]*\.(?=[A-Z])/, '');
}

function signed(amount, format) {
  return `${amount < 0 ? '−' : '+'}${format(Math.abs(amount))}`;
}

function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
}

// An axis needs no trailing zeros.
function tickTime(nanos) {
  return nanos === 0 ? '0' : time(nanos).replace(/\.0+ |(\.\d*?)0+ /, '$1 ');
}
