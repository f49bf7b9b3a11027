// The page's small parts. Whatever comes from the trace is set as text, never as markup.

function section(parent, id, title, hint) {
  const box = parent.append('section').attr('id', id).attr('aria-labelledby', `${id}-title`);
  box.append('h2').attr('id', `${id}-title`).text(title);
  if (hint) {
    box.append('p').attr('class', 'quiet').text(hint);
  }
  return box;
}

// Holds sections side by side where there is room.
function columns(parent) {
  return parent.append('div').attr('class', 'columns');
}

function button(parent, label, action) {
  return parent.append('button').attr('type', 'button').text(label).on('click', action);
}

// Buttons of which one is pressed. Returns a function that presses the one with a given value.
function choice(parent, id, options, onChange) {
  const buttons = parent.append('span').attr('class', `choice ${id}`).selectAll('button').data(options).join('button')
    .attr('type', 'button').attr('aria-pressed', (option, index) => index === 0).text(([label]) => label)
    .on('click', (event, [, value]) => press(value));
  function press(value) {
    buttons.attr('aria-pressed', ([, other]) => other === value);
    onChange(value);
  }
  return press;
}

// An entry is [colour's name, meaning], and then perhaps the class of a mark that is no square.
function legend(parent, entries) {
  parent.append('ul').attr('class', 'legend').selectAll('li').data(entries).join('li')
    .call(item => item.append('span').attr('class', ([, , mark]) => mark ?? 'swatch')
      .style('--colour', ([name]) => `var(--${name})`))
    .append('span').text(([, meaning]) => meaning);
}

function figures(parent, entries) {
  const items = parent.append('dl').attr('class', 'figures').selectAll('div').data(entries).join('div');
  items.append('dt').text(([name]) => name);
  items.append('dd').text(([, value]) => value);
}

function notes(parent, title, lines) {
  if (lines.length > 0) {
    section(parent, 'notes', title).append('ul').selectAll('li').data(lines).join('li').text(line => line);
  }
}

// A canvas cannot use the style sheet's variables, so what draws on one asks for them, and again when they change.
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function onColourChange(redraw) {
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}

function onWidthChange(element, redraw) {
  let width = element.node().clientWidth;
  new ResizeObserver(() => {
    if (width !== element.node().clientWidth) {
      width = element.node().clientWidth;
      requestAnimationFrame(redraw);
    }
  }).observe(element.node());
}

function decoded(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return new Blob([bytes]);
}

function inflated(blob) {
  return new Response(blob.stream().pipeThrough(new DecompressionStream('gzip')));
}

// A list that was cut ends in its whole length, which becomes a property of the list.
function withLengthInAll(key, value) {
  if (Array.isArray(value) && value.at(-1)?.rows_in_all) {
    value.lengthInAll = value.pop().rows_in_all;
  }
  return value;
}

// Draws the page from its summary and from the details of each run, which are gzipped JSON.
async function start(draw) {
  const textOf = id => document.getElementById(id).textContent;
  const details = await Promise.all(textOf('details').split(',').map(part => inflated(decoded(part)).json()));
  draw(d3.select('main'), JSON.parse(textOf('summary'), withLengthInAll), details);
  await Promise.all(tablesBeingBuilt);
  d3.select('main').attr('aria-busy', false);
}
