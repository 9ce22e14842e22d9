// One statement: Snowflake and the target side by side, with each diagnostic under its line.

const ROWS_AT_FIRST = 400;

function showSides(statement) {
  const translated = statement.output !== '';
  const rows = translated ? sideBySide(statement.source, statement.output) : linesOf(statement.source).map(line => [line]);
  const lastLine = rows.findLast(([left]) => left)[0].index;
  const remarks = new Map();
  for (const diagnostic of statement.diagnostics) {
    const line = Math.max(0, Math.min(diagnostic.row, lastLine));
    if (!remarks.has(line)) remarks.set(line, []);
    remarks.get(line).push(diagnostic);
  }
  const lineAt = index => statement.templateLines?.[index] ?? statement.line + index;
  // One line of a template can render to several. Its number stands at the first, and wherever a diagnostic does.
  const gutter = ({index}) => (index === 0 || lineAt(index) !== lineAt(index - 1) || remarks.has(index)) && lineAt(index);
  const body = html('div', '');
  const row = ([left, right]) => html('div', '',
    html('div', 'row',
      html('span', 'gutter', left && gutter(left)), codeCell(left, 'del'),
      translated && codeCell(right, 'ins')),
    remarks.has(left?.index) && pagedList('remarks', remarks.get(left.index), found => remark(found, lineAt(left.index)), 10));
  // No diagnostic hides behind the button.
  const lastRemark = rows.findLastIndex(([left]) => remarks.has(left?.index));
  fill(byId('statement'),
    html('div', 'heading',
      html('h3', 'name', statementTitle(statement)), badge(statement.status),
      html('span', 'quiet', `${statement.file}:${statement.line}`),
      statement.node && html('a', {href: tableHash(statement.node)}, 'Show in the graph')),
    statement.superseded && html('p', 'aside', 'Later history undoes this statement, so it needs no work.'),
    !translated && html('p', 'aside', STATES[statement.status], ' The output keeps the original as comments.'),
    html('div', translated ? 'sides' : 'sides single',
      html('div', 'row titles', html('span', ''), html('span', '', statement.templateLines ? 'Snowflake, as rendered' : 'Snowflake'),
        translated && html('span', '', targetName)),
      body),
    paged(body, rows, row, Math.max(ROWS_AT_FIRST, lastRemark + 10), 2000),
    statement.cut === true && html('p', 'aside', 'Only the start of this long statement is shown. All of it is under sql/.'));
}

/** Starts at the top, unless the first error, or else the first warning, would be out of sight. */
function scrollToFault() {
  const pane = byId('statement');
  const fault = pane.querySelector('.remark.error') ?? pane.querySelector('.remark.warning');
  const below = fault ? fault.offsetTop + fault.offsetHeight : 0;
  pane.scrollTop = below > pane.clientHeight ? below - pane.clientHeight / 2 : 0;
}

/** Brings the diagnostics of a line into view, and marks them. */
function scrollToLine(line) {
  const found = [...byId('statement').querySelectorAll('.remark')].filter(element => element.dataset.line === line);
  found.forEach(element => element.classList.add('linked'));
  found[0]?.scrollIntoView({block: 'center'});
}

const kindText = statement => statement.kind.replaceAll('_', ' ');
const statementTitle = statement => statement.object ?? kindText(statement);

/** A line's text. Changed tokens, with the spaces between them, stand in one element. */
function codeCell(line, mark) {
  if (!line) return html('span', 'code absent');
  const runs = [];
  line.tokens.forEach((token, at) => {
    const changed = token.changed
      || (token.text.trim() === '' && Boolean(line.tokens[at - 1]?.changed && line.tokens[at + 1]?.changed));
    if (runs.at(-1)?.changed === changed) runs.at(-1).text += token.text;
    else runs.push({changed, text: token.text});
  });
  return html('span', runs.some(run => run.changed) ? `code has-${mark}` : 'code',
    runs.map(run => (run.changed ? html(mark, '', run.text) : run.text)));
}

/** It names its line if that is not the one above, as where a template joins two. */
function remark(diagnostic, lineAbove) {
  return html('div', {class: `remark ${diagnostic.severity}`, 'data-line': diagnostic.line},
    html('p', '', html('b', '', `${diagnostic.severity} ${diagnostic.code}`), ' ',
      diagnostic.line !== lineAbove && `line ${diagnostic.line}: `, diagnostic.message),
    diagnostic.hint !== '' && html('p', 'hint', diagnostic.hint));
}
