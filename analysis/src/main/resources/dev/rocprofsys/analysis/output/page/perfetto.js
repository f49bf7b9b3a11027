// Hands the trace to Perfetto's UI, from window to window. It is not uploaded.

const PERFETTO = 'https://ui.perfetto.dev';
const PING_MILLIS = 100;
const PATIENCE_MILLIS = 30000;

function perfettoButton(report) {
  const packed = document.getElementById('trace').textContent;
  const status = d3.select('#open p');
  const chooser = d3.select('#open input');
  const fileName = report.trace.split(/[/\\]/).pop();
  let trace = packed && new Blob([Uint8Array.from(atob(packed), character => character.charCodeAt(0))]);

  async function open() {
    const viewer = window.open(PERFETTO);
    if (!viewer) {
      status.text('Press the button again, or allow pop-ups for this page.');
      return;
    }
    status.text('');
    const buffer = await trace.arrayBuffer();
    const pings = setInterval(() => viewer.postMessage('PING', PERFETTO), PING_MILLIS);
    const patience = setTimeout(() => stop(`${PERFETTO} does not answer. It needs a network the first time.`), PATIENCE_MILLIS);
    addEventListener('message', answer);

    function answer(event) {
      if (event.origin === PERFETTO && event.data === 'PONG') {
        stop('');
        viewer.postMessage({ perfetto: { buffer, title: report.program, fileName } }, PERFETTO);
      }
    }

    function stop(message) {
      clearInterval(pings);
      clearTimeout(patience);
      removeEventListener('message', answer);
      status.text(message);
    }
  }

  if (!trace) {
    status.text(`The trace is too large for this page, so the button asks for ${fileName}.`);
  }
  d3.select('#open button').on('click', () => trace ? open() : chooser.node().click());
  chooser.on('change', event => {
    trace = event.target.files[0];
    if (trace) {
      open();
    }
  });
}
