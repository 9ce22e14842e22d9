// One statement: Snowflake and the target side by side, with each diagnostic under its line.

const ROWS_AT_FIRST = 400;

function showSides(statement) {
  const translated = statement.output !== '';
  const rows = translated ? sideBySide(statement.source, statement.output) : linesOf(statement.source).map(line => [line]);
  const lastLine = rows.findLast(([left]) => left)[0].index;
  const remarks = new Map();
  for (const diagnostic of statement.diagnostics) {
    const line = Math.max(0, Math.min(diagnostic.line - statement.line, lastLine));
    if (!remarks.has(line)) remarks.set(line, []);
    remarks.get(line).push(diagnostic);
  }
  const body = html('div', '');
  const row = ([left, right]) => html('div', '',
    html('div', 'row',
      html('span', 'gutter', left && statement.line + left.index), codeCell(left, 'del'),
      translated && codeCell(right, 'ins')),
    remarks.has(left?.index) && pagedList('remarks', remarks.get(left.index), remark, 10));
  // No diagnostic hides behind the button.
  const lastRemark = rows.findLastIndex(([left]) => remarks.has(left?.index));
  fill(byId('statement'),
    html('div', 'heading',
      html('h3', 'name', statementTitle(statement)), badge(statement.status),
      html('span', 'quiet', `${statement.file}:${statement.line}`),
      statement.node && html('a', {href: tableHash(statement.node)}, 'Show in the graph')),
    !translated && html('p', 'aside', STATES[statement.status], ' The output keeps the original as comments.'),
    html('div', translated ? 'sides' : 'sides single',
      html('div', 'row titles', html('span', ''), html('span', '', 'Snowflake'), translated && html('span', '', targetName)),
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

function remark(diagnostic) {
  return html('div', `remark ${diagnostic.severity}`,
    html('p', '', html('b', '', `${diagnostic.severity} ${diagnostic.code}`), ' ', diagnostic.message),
    diagnostic.hint !== '' && html('p', 'hint', diagnostic.hint));
}
