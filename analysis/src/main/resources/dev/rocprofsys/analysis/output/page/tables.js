// Sections and tables. Whatever comes from the trace is set as text, never as markup.

const FIRST_ROWS = 8;

function section(id, title, hint) {
  const box = d3.select('main').append('section').attr('id', id).attr('aria-labelledby', `${id}-title`);
  box.append('h2').attr('id', `${id}-title`).text(title);
  if (hint) {
    box.append('p').attr('class', 'quiet').text(hint);
  }
  return box;
}

// A column is [heading, text of a row], and then either 'text' for words or a row's share for a bar.
function table(parent, rows, columns) {
  const element = parent.append('div').attr('class', 'scroll').append('table');
  element.append('thead').append('tr').selectAll('th').data(columns).join('th')
    .attr('scope', 'col').classed('text', ([, , style]) => style === 'text').text(([heading]) => heading);
  const lines = element.append('tbody').selectAll('tr').data(rows).join('tr')
    .property('hidden', (row, index) => index >= FIRST_ROWS);
  columns.forEach(([, text, style], index) => {
    const cells = index === 0 ? lines.append('th').attr('scope', 'row') : lines.append('td');
    cells.text(text).classed('text', style === 'text');
    if (typeof style === 'function') {
      cells.classed('bar', true).style('--share', row => percent(style(row)));
    }
  });
  if (rows.length > FIRST_ROWS) {
    let open = false;
    const button = parent.append('button').attr('type', 'button').attr('class', 'more');
    const show = () => {
      lines.property('hidden', (row, index) => !open && index >= FIRST_ROWS);
      button.attr('aria-expanded', open).text(open ? 'Show fewer' : `Show ${rows.length - FIRST_ROWS} more`);
    };
    button.on('click', () => {
      open = !open;
      show();
    });
    show();
  }
  return lines;
}

function tableSection(id, title, hint, rows, columns) {
  if (rows.length > 0) {
    table(section(id, title, hint), rows, columns);
  }
}
