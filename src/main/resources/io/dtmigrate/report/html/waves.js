// The order in which the tables can move. No table is in an earlier wave than one that it reads.

const WAVES = [
  {state: 'exact', title: 'Now: all is exact'},
  {state: 'review', title: 'Once warnings are read'},
  {state: 'manual', title: 'After hand work'},
];

function showWaves() {
  const waveOf = new Map();
  const spread = (wave, isStart) => {
    const reached = new Set(nodes.filter(isStart));
    for (const node of reached) node.readers.forEach(reader => reached.add(reader));
    reached.forEach(node => waveOf.set(node, wave));
  };
  spread(1, node => node.state === 'review');
  spread(2, node => ['blocked', 'manual', 'unreadable'].includes(node.state));
  const waves = WAVES
    .map((wave, index) => ({...wave, members: tables.filter(table => (waveOf.get(table) ?? 0) === index)}))
    .filter(wave => wave.members.length > 0);
  byId('waves-card').hidden = waves.length === 0;
  fill(byId('waves'), pagedList('causes', waves, wave => waveEntry(wave, waves.indexOf(wave) + 1), waves.length));
}

function waveEntry({state, title, members}, position) {
  const inWave = new Set(members);
  const ends = members.filter(table => !table.readers.some(reader => inWave.has(reader)));
  const quoted = name => (/^[\w.]+$/.test(name) ? `+${name}` : `'+${name.replaceAll("'", "'\\''")}'`);
  return html('details', '',
    html('summary', '',
      badge(state, `wave ${position}`), html('span', 'title', title), html('span', 'places', count(members.length, 'table'))),
    html('div', 'where', pagedList('inline', members, shortLink, 12)),
    html('p', 'explanation command', html('code', '', 'dtmigrate deploy DIR', ends.map(table => ` --select ${quoted(table.name)}`).join(''))));
}
