// The table of names and schedules.

const worstFirst = seconds => -(seconds ?? Infinity);
const NAME_COLUMNS = [
  {title: 'Snowflake', key: node => node.name},
  {title: targetName, key: node => node.targetName},
  {title: 'Kind', key: node => KINDS[node.kind]},
  {title: 'Status', key: node => node.state},
  {title: 'Refresh', key: node => node.refresh ?? ''},
  {title: 'Lag', isTime: true, key: node => worstFirst(node.lag)},
  {title: 'Interval', isTime: true, key: node => worstFirst(node.interval)},
  {title: 'Worst staleness', isTime: true, key: node => worstFirst(node.staleness)},
];
const nameOrder = {column: undefined, direction: 1};

function compareNames(a, b) {
  const {column, direction} = nameOrder;
  // Only a dynamic table has times, so the others go last either way.
  const timeless = column.isTime ? (a.kind !== 'dynamic') - (b.kind !== 'dynamic') : 0;
  return timeless || direction * ((column.key(a) > column.key(b)) - (column.key(a) < column.key(b)));
}

function nameHeading(column) {
  const sort = () => {
    Object.assign(nameOrder, {column, direction: nameOrder.column === column ? -nameOrder.direction : 1});
    showNames();
    byId('name-list').querySelectorAll('th button')[NAME_COLUMNS.indexOf(column)].focus();
  };
  const rising = (nameOrder.direction === 1) !== Boolean(column.isTime);
  const order = nameOrder.column !== column ? 'none' : rising ? 'ascending' : 'descending';
  return html('th', {class: column.isTime ? 'time' : '', scope: 'col', 'aria-sort': order},
    html('button', {type: 'button', onclick: sort}, column.title));
}

function showNames() {
  const wanted = byId('name-filter').value.trim().toLowerCase();
  const lateOnly = byId('late-filter').checked;
  const found = nodes.filter(node =>
    (!lateOnly || isLate(node)) && `${node.name}\n${node.targetName}`.toLowerCase().includes(wanted));
  if (nameOrder.column) found.sort(compareNames);
  const body = html('tbody', '');
  fill(byId('name-list'), found.length === 0 ? html('p', 'empty', 'No table or view matches.') : [
    html('table', '', html('thead', '', html('tr', '', NAME_COLUMNS.map(nameHeading))), body),
    paged(body, found, nameRow, 25, 200),
  ]);
}

function nameRow(node) {
  const times = node.kind === 'dynamic'
    ? [lagText(node), duration(node.interval), stalenessText(node)] : ['', '', ''];
  return html('tr', '',
    html('td', '', tableLink(node)), html('td', 'name', breakable(node.targetName)), html('td', '', KINDS[node.kind]),
    html('td', '', badge(node.state)), html('td', {title: node.refreshReason ?? ''}, node.refresh ?? ''),
    times.map((text, column) => html('td', column === 2 && isLate(node) ? 'time late' : 'time', text)));
}
