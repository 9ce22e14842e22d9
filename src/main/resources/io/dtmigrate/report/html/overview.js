// How much is done, and what is left.

function showOverview() {
  const ready = tables.filter(isReady).length;
  const headline = tables.length === 0 ? 'This project defines no dynamic table'
    : `${number(ready)} of ${count(tables.length, 'dynamic table')} ready to deploy`;
  document.title = `${headline}${DOT}dtmigrate`;
  fill(byId('route'), `Migration report${DOT}Snowflake ${ARROW} ${targetName}`);
  fill(byId('headline'), headline);
  fill(byId('progress'),
    stateCard('Dynamic tables', tables.map(table => table.state)),
    stateCard('Statements', statements.map(statement => statement.status)),
    freshnessCard(),
    refreshCard());
  showWork();
  showSources();
  showWaves();
  showAssumed();
}

function progressCard(title, figure, parts) {
  const present = parts.filter(part => part.size > 0);
  const segment = part => {
    const element = html('span', part.state);
    element.style.flexGrow = part.size;
    return element;
  };
  return html('div', 'card',
    html('div', 'figure', html('h2', '', title), html('span', '', figure)),
    html('div', {class: 'meter', 'aria-hidden': true}, present.map(segment)),
    html('ul', 'key', present.map(part =>
      html('li', {class: part.state, title: part.meaning}, html('b', '', number(part.size)), ` ${part.label}`))));
}

function stateCard(title, states) {
  return progressCard(title, number(states.length), Object.entries(STATES).map(([state, meaning]) =>
    ({state, meaning, label: state, size: states.filter(other => other === state).length})));
}

function freshnessCard() {
  const late = tables.filter(isLate).length;
  const kept = tables.filter(table => table.lag !== undefined && table.staleness <= table.lag).length;
  const unbounded = tables.filter(table => table.staleness === undefined && !isLate(table)).length;
  const perDay = tables.reduce((sum, table) => sum + refreshesPerDay(table), 0);
  return progressCard('Freshness', `${rate(perDay)} refreshes a day`, [
    {state: 'exact', size: kept, label: 'within lag', meaning: 'At worst, as fresh as its Snowflake lag asks.'},
    {state: 'review', size: late, label: 'can pass lag', meaning: 'The intervals on its path add up to more, or one table on it has no schedule.'},
    {state: 'note', size: tables.length - kept - late - unbounded, label: 'without a lag', meaning: 'It refreshes, and promises nothing itself.'},
    {state: 'omitted', size: unbounded, label: 'no bound', meaning: 'Nothing schedules it, or a table that it reads.'},
  ]);
}

function refreshCard() {
  const size = mode => tables.filter(table => table.refresh === mode).length;
  return progressCard('Refresh', '', [
    {state: 'exact', size: size('incremental'), label: 'incremental', meaning: "By the target's manual."},
    {state: 'review', size: size('full'), label: 'full', meaning: 'Each refresh computes every row.'},
    {state: 'omitted', size: size('unknown'), label: 'not known', meaning: "The target's manual does not say."},
  ]);
}

function showWork() {
  const faults = causes.filter(cause => cause.severity !== 'note');
  const notes = causes.filter(cause => cause.severity === 'note');
  const late = tables.filter(isLate).length;
  fill(byId('work'),
    faults.length ? pagedList('causes', faults, causeEntry, 8) : html('p', 'empty', 'No error and no warning.'),
    late > 0 && html('p', 'aside', prose(`${count(late, 'table')} can be staler than on Snowflake. `
      + '`dtmigrate plan` shows which `--schedule` keeps the most lags, and at what cost.')),
    notes.length > 0 && [html('h3', '', 'Notes, which need no action'), pagedList('causes', notes, causeEntry, 3)]);
}

const blocksText = blocks => blocks > 0 && html('span', 'blocks', `blocks ${count(blocks, 'table')}`);

function causeEntry(cause) {
  const places = cause.items.reduce((sum, item) => sum + item.diagnostics.length, 0);
  const items = html('div', '');
  // Following each place to its tables takes time in a large project, so it waits until the entry is opened.
  const open = () => items.firstChild || fill(items, pagedList('items', cause.items, item => itemEntry(item, cause), 5));
  return html('details', {ontoggle: open},
    html('summary', {onclick: open},
      badge(cause.severity, `${cause.severity} ${cause.code}`), html('span', 'title', prose(cause.title)),
      blocksText(cause.blocks), html('span', 'places', count(places, 'place'))),
    items,
    html('p', 'explanation', prose(cause.explanation), ' ',
      statementsWith(cause.code).size > 0 && html('a', {href: `#code=${cause.code}`}, 'Show these statements')));
}

function itemEntry(item, cause) {
  const alike = item.diagnostics.map(index => diagnostics[index]);
  const blocked = item.blocks > 0 ? tablesBlockedBy(alike) : [];
  const blocking = new Set(blocked.length > 0 ? alike.filter(diagnostic => tablesBlockedBy([diagnostic]).length > 0) : []);
  const place = diagnostic => [placeLink(diagnostic), blocking.has(diagnostic) && html('span', 'blocks', ' blocks')];
  alike.sort((a, b) => blocking.has(b) - blocking.has(a));
  return [
    html('p', 'message', html('span', '', alike[0].message), cause.items.length > 1 && blocksText(item.blocks)),
    alike[0].hint !== '' && html('p', 'hint', alike[0].hint),
    html('div', 'where', pagedList('inline', alike, place, 4)),
    blocked.length > 0 && html('div', 'blocked-tables', html('span', 'quiet', 'Blocked: '), pagedList('inline', blocked, shortLink, 6)),
  ];
}

function showSources() {
  const readers = node => Math.max(node.readers.length, node.neededBy);
  const outside = nodes.filter(node => node.state === 'external').sort((a, b) => readers(b) - readers(a));
  const own = nodes.filter(node => node.kind === 'table').length;
  fill(byId('sources'),
    outside.length === 0 && html('p', 'empty', 'Nothing: the project creates all that it reads.'),
    pagedList('sources', outside, node =>
      [tableLink(node, node.targetName || node.name), html('span', '', count(readers(node), 'reader'))], 8),
    own > 0 && html('p', 'aside', `The project itself creates ${count(own, 'base table')}. Rows that are only in `
      + 'Snowflake today must be copied separately.'));
}

const ASSUMPTIONS = {
  'iso-dates': 'Dates and times in text are ISO 8601',
  'json-types': 'A JSON value is of the kind that it is cast to',
  'plain-numbers': 'Numbers in text are plain digits',
  'ascii-case': 'Text whose letter case changes is ASCII',
  'last-digits': 'A quotient or an average may differ in its last places',
};

function showAssumed() {
  const names = Object.keys(ASSUMPTIONS).filter(name => data.assumed.some(entry => entry.name === name));
  byId('assumed-card').hidden = names.length === 0 && data.wouldShorten === 0;
  fill(byId('assumed'),
    pagedList('causes', names, assumptionEntry, names.length),
    html('p', 'aside', prose([
      names.length === 0 ? 'Nothing.' : '`dtmigrate status --checks` finds the rows that break an assumption.',
      data.wouldShorten === 0 ? '' : `An assumption would shorten ${count(data.wouldShorten, 'expression')}: `
        + '`dtmigrate profile` tests which ones the data keeps.',
    ].join(' '))));
}

function assumptionEntry(name) {
  const entries = data.assumed.filter(entry => entry.name === name);
  const unchecked = entries.filter(entry => entry.unchecked).length;
  const row = entry => [
    nodesByName.has(entry.object) ? tableLink(nodesByName.get(entry.object)) : html('b', 'name', breakable(entry.object)),
    html('span', '', [count(entry.expressions, 'expression'), entry.profiled ? 'from the profile' : 'from the options',
      entry.unchecked && 'not checked'].filter(Boolean).join(DOT))];
  return html('details', '',
    html('summary', '',
      badge('note', name), html('span', 'title', ASSUMPTIONS[name]),
      unchecked > 0 && html('span', 'blocks', `${number(unchecked)} not checked`),
      html('span', 'places', count(entries.length, 'table'))),
    pagedList('sources', entries, row, 8));
}
