// The list of statements, with its search and filters.

const listing = {found: statements, selected: undefined};
const FILTERS = ['search', 'status-filter', 'code-filter'].map(byId);

/** What the status filter can ask for. `work left` leaves out what is only waiting, and what later history undoes. */
const labelsOf = statement => [statement.status, statement.blocked && 'blocked', statement.superseded && 'superseded',
  statement.diagnostics.some(diagnostic => work.has(diagnostic)) && 'work left'].filter(Boolean);

const statementsByCode = new Map();

/** The statements with a code. A diagnostic about a whole file counts for those of that file. */
function statementsWith(code) {
  if (!statementsByCode.has(code)) {
    const found = diagnostics.filter(diagnostic => diagnostic.code === code);
    const files = new Set(found.filter(diagnostic => !diagnostic.statement).map(diagnostic => diagnostic.file));
    statementsByCode.set(code, new Set([...found.flatMap(diagnostic => diagnostic.statement ?? []),
      ...(files.size ? statements.filter(statement => files.has(statement.file)) : [])]));
  }
  return statementsByCode.get(code);
}

function startStatements() {
  const options = (all, values) => {
    const counts = new Map();
    values.forEach(value => counts.set(value, (counts.get(value) ?? 0) + 1));
    return [html('option', {value: ''}, all),
      [...counts.keys()].sort().map(value => html('option', {value}, `${value} (${number(counts.get(value))})`))];
  };
  const [search, status, code] = FILTERS;
  fill(status, options('All statuses', statements.flatMap(labelsOf)));
  fill(code, options('All codes', [...new Set(diagnostics.map(diagnostic => diagnostic.code))]
    .flatMap(each => Array(statementsWith(each).size).fill(each))));
  const refilter = () => {
    filterStatements();
    remember(listing.selected ? {statement: listing.selected.index + 1} : {});
  };
  onTyping(search, refilter);
  status.onchange = code.onchange = refilter;
  byId('found-list').addEventListener('keydown', onListKey);
  const definitions = tables.map(table => table.definition).filter(Boolean);
  filterStatements(definitions.find(statement => statement.status !== 'exact') ?? definitions[0]);
}

/** Whether each word of the search is somewhere in a statement, in any letter case. */
function searchMatcher(text) {
  const words = (text.match(/\S+/g) ?? []).map(word => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i'));
  return ({file, object, source, output, diagnostics: remarks}) => words.every(word =>
    [file, object ?? '', source, output].some(field => word.test(field))
    || remarks.some(remark => [remark.message, remark.hint, remark.code].some(field => word.test(field))));
}

function filterStatements(wanted = listing.selected) {
  const [search, status, code] = FILTERS.map(filter => filter.value);
  const matches = searchMatcher(search);
  listing.found = statements.filter(statement => (!status || labelsOf(statement).includes(status))
    && (!code || statementsWith(code).has(statement)) && matches(statement));
  fill(byId('found-count'),
    listing.found.length < statements.length && `${number(listing.found.length)} of `, count(statements.length, 'statement'));
  const selected = listing.found.includes(wanted) ? wanted : listing.found[0];
  listAround(selected);
  selectStatement(selected);
}

/** Lists one page of what was found: the one that holds this statement. */
function listAround(statement) {
  const size = 200;
  const {found} = listing;
  const start = Math.floor(Math.max(0, found.indexOf(statement)) / size) * size;
  const turn = (text, other) => other
    && html('button', {type: 'button', class: 'more', onclick: () => selectStatement(other, true)}, text);
  fill(byId('found-list'),
    turn('Earlier', found[start - 1]), found.slice(start, start + size).map(statementEntry), turn('Later', found[start + size]));
}

function statementEntry(statement, position, page) {
  const title = statement.object === null ? statement.source.trimStart().slice(0, 60) : nameParts(statement.object).bare;
  return [
    page[position - 1]?.file !== statement.file && html('div', 'file', statement.file),
    html('button',
      {type: 'button', class: `entry ${statement.status}`, id: `entry-${statement.index}`, tabindex: -1,
        onclick: () => selectStatement(statement, true)},
      html('span', 'title', title), html('span', 'state', statement.status),
      html('span', 'quiet', `line ${statement.line}${DOT}${kindText(statement)}`, statement.superseded && `${DOT}superseded`)),
  ];
}

function selectStatement(statement, byUser = false) {
  listing.selected = statement;
  if (!statement) {
    fill(byId('statement'), html('p', 'empty', 'No statement matches.'));
    return;
  }
  const list = byId('found-list');
  if (!byId(`entry-${statement.index}`)) listAround(statement);
  const entry = byId(`entry-${statement.index}`);
  for (const other of list.querySelectorAll('.entry')) {
    other.setAttribute('aria-current', other === entry);
    other.tabIndex = other === entry ? 0 : -1;
  }
  showSides(statement);
  scrollToFault();
  if (entry.offsetTop < list.scrollTop || entry.offsetTop + entry.offsetHeight > list.scrollTop + list.clientHeight) {
    list.scrollTop = entry.offsetTop - list.clientHeight / 2;
  }
  if (byUser) {
    remember({statement: statement.index + 1});
    entry.focus({preventScroll: true});
  }
}

function onListKey(event) {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (!step) return;
  event.preventDefault();
  selectStatement(listing.found[listing.found.indexOf(listing.selected) + step] ?? listing.selected, true);
}

/** Shows a statement, and lifts the filters if they hide it. */
function revealStatement(statement) {
  filterStatements(statement);
  if (listing.selected !== statement) {
    FILTERS.forEach(filter => { filter.value = ''; });
    filterStatements(statement);
  }
}
