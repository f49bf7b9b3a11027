// Tables that sort and page, by Tabulator. It takes a string for markup, so every cell is given to it as a node.

const ROWS_ON_A_PAGE = 8;
const tablesBeingBuilt = [];

const wordColumn = (title, value) => ({ title, value, words: true });
const numberColumn = (title, value, format = count) => ({ title, value, format });
const timeColumn = (title, value) => numberColumn(title, value, nanos => nanos === 0 ? '–' : time(nanos));

// A column whose cells also show their share of the column's largest as a bar.
const withBars = column => ({ ...column, bars: true });

// The first column names the row and stays in view. The second is the main figure, so that a phone shows both.
// With `choose`, the names are buttons. `from` is the list that the rows were sorted or picked from.
// Returns a function that replaces the rows.
function table(parent, rows, columns, { choose, from = rows, empty = 'Nothing in this selection.' } = {}) {
  const holder = parent.append('div').attr('class', 'table');
  const cut = parent.append('p').attr('class', 'quiet cut');
  const narrow = holder.node().clientWidth < 480;
  const grid = new Tabulator(holder.append('div').node(), {
    data: recordsOf(rows, from),
    columns: columns.map(definitionOf),
    layout: 'fitColumns',
    renderVertical: 'basic',
    pagination: true,
    paginationSize: ROWS_ON_A_PAGE,
    paginationCounter: 'rows',
    paginationButtonCount: 3,
    placeholder: empty,
  });
  const built = new Promise(resolve => grid.on('tableBuilt', resolve));
  tablesBeingBuilt.push(built);

  function recordsOf(list, { length, lengthInAll } = list) {
    cut.property('hidden', !lengthInAll).text(lengthInAll ? `The page holds only the first ${count(length)} of ${count(lengthInAll)} rows.` : '');
    holder.classed('one-page', list.length <= ROWS_ON_A_PAGE);
    const largest = columns.map(column => column.bars && d3.max(list, row => Math.abs(column.value(row))));
    return list.map(row => Object.fromEntries(
      [['source', { row, largest }], ...columns.map((column, index) => [`c${index}`, column.value(row) ?? (column.words ? '' : 0)])]));
  }

  function definitionOf(column, index) {
    return {
      field: `c${index}`,
      titleFormatter: () => d3.create('button').attr('type', 'button').text(column.title).node(),
      formatter: cell => contentOf(cell, column, index),
      sorter: column.words ? 'alphanum' : 'number',
      headerSortStartingDir: column.words ? 'asc' : 'desc',
      cssClass: column.words ? 'words' : 'number',
      frozen: index === 0,
      resizable: false,
      variableHeight: column.words,
      minWidth: column.words ? 150 : Math.max(92, 7.5 * column.title.length + 34),
      widthGrow: column.words ? 4 : column.bars && !narrow ? 2 : 1,
    };
  }

  function contentOf(cell, column, index) {
    const { row, largest } = cell.getData().source;
    const value = cell.getValue();
    const text = column.words ? value : column.format(value);
    const content = index === 0 && choose ? button(d3.create('div'), '', () => choose(row)) : d3.create('div');
    if (column.bars) {
      content.attr('class', 'bar').style('--share', percent(Math.abs(value) / largest[index]));
    }
    return content.text(column.words ? withoutPackage(text) : text).attr('title', column.words ? text : null).node();
  }

  return list => built.then(() => grid.setData(recordsOf(list)));
}

function tableSection(parent, id, title, hint, rows, columns, options) {
  if (rows.length > 0) {
    table(section(parent, id, title, hint), rows, columns, options);
  }
}
