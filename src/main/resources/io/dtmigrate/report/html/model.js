// The translation, with its indexes turned into references.

const data = JSON.parse(byId('data').textContent);
const {targetName, nodes, statements, diagnostics, causes} = data;

const KINDS = {dynamic: 'dynamic table', table: 'table', view: 'view', external: 'outside source', other: 'object'};
const STATES = {
  exact: 'The same effect and the same values.',
  review: 'Translated. A warning says what can differ, or what it waits for.',
  omitted: 'The target needs nothing for it.',
  blocked: 'Translated, but it cannot be deployed yet.',
  manual: 'No equivalent. An error says why and what to do.',
  unreadable: 'Not valid input. An error gives the place.',
};

nodes.forEach((node, index) => Object.assign(node, {index, readers: [], statements: []}));
for (const node of nodes) {
  node.reads = node.reads.map(index => nodes[index]);
  node.reads.forEach(input => input.readers.push(node));
  node.stalestPath = (node.stalestPath ?? []).map(index => nodes[index]);
  node.definition = statements[node.definition];
}
statements.forEach((statement, index) => {
  Object.assign(statement, {index, diagnostics: [], node: nodes[statement.node]});
  statement.node?.statements.push(statement);
});
for (const diagnostic of diagnostics) {
  diagnostic.statement = statements[diagnostic.statement];
  diagnostic.statement?.diagnostics.push(diagnostic);
}

/** The errors and warnings that are causes. A warning that only says what a statement waits for is none. */
const work = new Set(causes.filter(cause => cause.severity !== 'note')
  .flatMap(cause => cause.items.flatMap(item => item.diagnostics.map(index => diagnostics[index]))));
const tables = nodes.filter(node => node.kind === 'dynamic');
const nodesByName = new Map(nodes.map(node => [node.name, node]));
const isReady = table => table.state === 'exact' || table.state === 'review';
const isLate = table => table.stalestPath.length > 0 || (table.lag !== undefined && table.staleness === undefined);
const refreshesPerDay = table => (table.interval ? 86400 / table.interval : 0);
const rate = perDay => number(Number(perDay.toFixed(perDay < 10 ? 1 : 0)));
const lagText = table => (table.lag === undefined && table.downstream ? 'downstream' : duration(table.lag));
const stalenessText = table => (table.staleness === undefined ? 'no bound' : duration(table.staleness));

/** A name's database, schema and last part. A dot inside double quotes divides nothing. */
function nameParts(name) {
  const parts = name.match(/(?:"[^"]*"|[^."])+/g) ?? [name];
  return {database: parts.at(-3) ?? '', schema: parts.at(-2) ?? '', bare: parts.at(-1)};
}

/** Every node that can be reached by following `reads` or `readers`. */
function reachable(start, direction) {
  const reached = new Set(start[direction]);
  for (const node of reached) node[direction].forEach(next => reached.add(next));
  return reached;
}

// A lone surrogate cannot be encoded by encodeURIComponent, and URLSearchParams replaces it.
const tableHash = node => `#${new URLSearchParams({table: node.name})}`;
const tableLink = (node, text = node.name) => html('a', {href: tableHash(node), class: 'name'}, breakable(text));
const shortLink = node => tableLink(node, nameParts(node.name).bare);
const statementLink = (statement, text, line) =>
  html('a', {href: `#statement=${statement.index + 1}${line ? `&line=${line}` : ''}`}, text);

function placeLink(diagnostic) {
  const place = `${diagnostic.file}:${diagnostic.line}`;
  return diagnostic.statement ? statementLink(diagnostic.statement, place, diagnostic.line) : place;
}
