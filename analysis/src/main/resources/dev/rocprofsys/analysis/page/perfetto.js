// Hands the trace to Perfetto's UI, from window to window. It is not uploaded.

const PERFETTO = 'https://ui.perfetto.dev';
const PING_MILLIS = 100;
// After this long the page says what else to do. It goes on trying while Perfetto's window is open.
const PATIENCE_MILLIS = 3000;

function perfettoButton(report) {
  const holder = d3.select('#open');
  const fileName = report.trace.split(/[/\\]/).pop();
  const packed = decoded(document.getElementById('trace').textContent);
  const chooser = holder.append('input').attr('type', 'file').property('hidden', true);
  const opener = button(holder, 'Open in Perfetto', () => chosen ? open() : chooser.node().click()).attr('class', 'primary');
  const other = packed.size > 0
    ? button(holder, 'Save the trace', save).attr('class', 'save')
    : button(holder, 'Choose another file', () => chooser.node().click()).attr('class', 'again').property('hidden', true);
  const status = holder.append('p').attr('role', 'status').attr('class', 'quiet');
  const otherWay = packed.size > 0 ? 'Save the trace, and open it' : `Open ${fileName}`;
  let chosen = packed.size > 0 ? packed : null;
  let stopTrying = () => {};

  async function save() {
    const trace = await inflated(packed).blob();
    const link = d3.create('a').attr('href', URL.createObjectURL(trace)).attr('download', fileName);
    link.node().click();
  }

  async function open() {
    stopTrying();
    const viewer = window.open(PERFETTO);
    if (!viewer) {
      status.text(`Press "${opener.text()}" again, or allow pop-ups for this page.`);
      return;
    }
    const noAnswer = `${PERFETTO} does not answer, and needs a network the first time. ${otherWay} there later, or in your own copy of Perfetto.`;
    status.text(navigator.onLine ? 'Waiting for Perfetto…' : noAnswer);
    // A ping says nothing, so it may go to the blank page that the window begins with. The trace goes only to Perfetto.
    const pings = setInterval(() => viewer.closed ? stop(noAnswer) : viewer.postMessage('PING', '*'), PING_MILLIS);
    const patience = setTimeout(() => status.text(noAnswer), PATIENCE_MILLIS);
    addEventListener('message', answer);
    stopTrying = () => stop('');

    async function answer(event) {
      if (event.source === viewer && event.origin === PERFETTO && event.data === 'PONG') {
        stop('');
        viewer.postMessage({ perfetto: { buffer: await chosen.arrayBuffer(), title: report.program, fileName } }, PERFETTO);
      }
    }

    function stop(message) {
      clearInterval(pings);
      clearTimeout(patience);
      removeEventListener('message', answer);
      status.text(message);
    }
  }

  if (!chosen) {
    status.text(`The trace is too large for this page, so the button asks for ${fileName}.`);
  }
  chooser.on('change', () => {
    chosen = chooser.node().files[0] ?? chosen;
    // Without this, choosing the same file again would be no change.
    chooser.property('value', '');
    other.property('hidden', !chosen);
    if (chosen) {
      open();
    }
  });
}
