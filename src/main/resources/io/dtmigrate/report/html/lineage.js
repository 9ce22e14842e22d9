// The lineage section: selection, zoom, keys, and the facts about the selected table.

const canvas = byId('canvas');
const graph = {selected: undefined, whole: Boolean(data.layout), picture: undefined, zoom: 1};
/** Below this, names cannot be read, so the first view scrolls. */
const READABLE_ZOOM = 0.72;

function startLineage() {
  if (nodes.length === 0) {
    byId('lineage').querySelectorAll('input, .group').forEach(control => { control.hidden = true; });
    fill(byId('table'), html('p', 'empty', 'There is no table to draw.'));
    return;
  }
  byId('views').hidden = !data.layout;
  byId('view-whole').onclick = () => setView(true);
  byId('view-near').onclick = () => setView(false);
  byId('zoom-in').onclick = () => zoomTo(graph.zoom * 1.25);
  byId('zoom-out').onclick = () => zoomTo(graph.zoom / 1.25);
  byId('zoom-fit').onclick = () => zoomTo(Math.min(fittingZoom(),
    (parseFloat(getComputedStyle(canvas).maxHeight) - 4) / graph.picture.height));
  canvas.addEventListener('keydown', onGraphKey);
  startPointer();
  startFinder();
  fill(byId('legend'), html('ul', 'key',
    html('li', 'line upstream', 'upstream'), html('li', 'line downstream', 'downstream'),
    html('li', 'line exact', 'staleness within the lag'), html('li', 'line review', 'staleness past the lag')),
    html('span', '', data.layout ? 'Arrow keys move, Enter selects, Esc clears.'
      : `${number(nodes.length)} tables and views: the graph shows two steps around the selected one.`));
  setView(graph.whole);
}

function setView(whole) {
  graph.whole = whole;
  byId('view-whole').setAttribute('aria-pressed', whole);
  byId('view-near').setAttribute('aria-pressed', !whole);
  graph.picture = undefined;
  selectTable(graph.selected);
}

const mostTelling = () => tables.find(table => !isReady(table)) ?? tables.find(isLate) ?? tables[0] ?? nodes[0];
const fittingZoom = () => Math.min(1, (canvas.clientWidth - 2) / graph.picture.width);

function selectTable(node) {
  const hadFocus = canvas.contains(document.activeElement);
  graph.selected = node ?? (graph.whole ? undefined : mostTelling());
  if (!graph.picture || !graph.whole) {
    graph.picture = graph.whole ? wholePipeline() : neighbourhoodOf(graph.selected);
    fill(canvas, draw(graph.picture));
    zoomTo(Math.max(READABLE_ZOOM, fittingZoom()));
    if (!graph.selected) scrollToNode(leftmost(), true);
  }
  const upstream = graph.selected ? reachable(graph.selected, 'reads') : new Set();
  const downstream = graph.selected ? reachable(graph.selected, 'readers') : new Set();
  highlight(graph.selected, upstream, downstream);
  fill(byId('table'), graph.selected ? tableFacts(graph.selected, upstream, downstream)
    : html('p', 'empty', 'Select a table to see what it reads, what reads it, and how stale it can be.'));
  if (graph.selected) scrollToNode(graph.selected, false);
  if (graph.selected || !hadFocus) makeTabStop(graph.selected ?? leftmost(), hadFocus);
}

function leftmost() {
  return [...graph.picture.corners].sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1])[0][0];
}

function highlight(selected, upstream, downstream) {
  for (const [node, element] of graph.picture.boxes) {
    element.setAttribute('aria-pressed', node === selected);
    element.classList.toggle('faded', Boolean(selected) && node !== selected && !upstream.has(node) && !downstream.has(node));
  }
  for (const {input, reader, line} of graph.picture.edges) {
    const up = reader === selected || upstream.has(reader);
    const down = input === selected || downstream.has(input);
    line.setAttribute('class', `edge ${up ? 'upstream' : down ? 'downstream' : selected ? 'faded' : ''}`);
  }
}

function zoomTo(zoom) {
  const next = Math.min(2, Math.max(0.01, zoom));
  const [x, y] = [canvas.scrollLeft + canvas.clientWidth / 2, canvas.scrollTop + canvas.clientHeight / 2];
  canvas.firstChild.setAttribute('width', graph.picture.width * next);
  canvas.firstChild.setAttribute('height', graph.picture.height * next);
  canvas.scrollTo(x * next / graph.zoom - canvas.clientWidth / 2, y * next / graph.zoom - canvas.clientHeight / 2);
  graph.zoom = next;
}

function scrollToNode(node, always) {
  const element = graph.picture.boxes.get(node).getBoundingClientRect();
  const view = canvas.getBoundingClientRect();
  const shift = (low, high) => (always || element[low] < view[low] || element[high] > view[high]
    ? (element[low] + element[high] - view[low] - view[high]) / 2 : 0);
  canvas.scrollBy(shift('left', 'right'), shift('top', 'bottom'));
}

/** The graph is one stop for the Tab key. */
function makeTabStop(node, focus) {
  graph.picture.boxes.forEach((element, other) => element.setAttribute('tabindex', other === node ? 0 : -1));
  if (focus) graph.picture.boxes.get(node).focus({preventScroll: true});
}

function chooseTable(node) {
  remember({table: node?.name});
  selectTable(node);
}

const nodeAt = event => nodes[event.target.closest('.node')?.dataset.node];

function onGraphKey(event) {
  const node = nodeAt(event);
  const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
  if (!node || event.altKey || !(step || ['Enter', ' ', 'Escape'].includes(event.key))) return;
  event.preventDefault();
  if (step) {
    const next = nearestToward(node, step) ?? node;
    makeTabStop(next, true);
    scrollToNode(next, false);
  } else if (event.key !== 'Escape') {
    chooseTable(node);
  } else if (graph.whole) {
    chooseTable(undefined);
  }
}

/** The nearest box in a direction. Sideways, one that is joined to this by an edge goes first. */
function nearestToward(node, [stepX, stepY]) {
  const [x, y] = graph.picture.corners.get(node);
  const cost = ([other, [otherX, otherY]]) => Math.abs(otherX - x) * (stepY ? 100 : 1) + Math.abs(otherY - y)
    - (stepX && (node.reads.includes(other) || other.reads.includes(node)) ? 1e6 : 0);
  return [...graph.picture.corners]
    .filter(([, [otherX, otherY]]) => (otherX - x) * stepX + (otherY - y) * stepY > 0)
    .sort((a, b) => cost(a) - cost(b))[0]?.[0];
}

/** A click selects, and a drag pans. */
function startPointer() {
  let dragged = 0;
  canvas.addEventListener('pointerdown', () => { dragged = 0; });
  canvas.addEventListener('pointermove', event => {
    if (event.buttons !== 1 || event.pointerType !== 'mouse' || event.target === canvas) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    canvas.scrollBy(-event.movementX, -event.movementY);
  });
  canvas.addEventListener('click', event => {
    if (dragged < 5 && (nodeAt(event) || (graph.whole && event.target !== canvas))) chooseTable(nodeAt(event));
  });
}

function startFinder() {
  const input = byId('find-table');
  const matches = () => {
    const wanted = input.value.trim().toLowerCase();
    const isExact = node => [node.name, nameParts(node.name).bare].some(name => name.toLowerCase() === wanted);
    const found = nodes.filter(node => `${node.name}\n${node.targetName}`.toLowerCase().includes(wanted));
    return [...found.filter(isExact), ...found.filter(node => !isExact(node))];
  };
  input.addEventListener('input', () => {
    input.setCustomValidity('');
    fill(byId('table-names'), matches().slice(0, 20).map(node => html('option', {value: node.name})));
  });
  const choose = () => {
    if (input.value.trim() === '') return;
    const [first] = matches();
    input.setCustomValidity(first ? '' : 'No table has such a name.');
    if (input.reportValidity()) chooseTable(first);
  };
  input.addEventListener('keydown', event => event.key === 'Enter' && choose());
  input.addEventListener('change', () => nodesByName.has(input.value) && choose());
}

function tableFacts(node, upstream, downstream) {
  const fact = (term, ...description) => [html('dt', '', term), html('dd', '', description)];
  const neighbours = (direct, all, word) => (direct.length === 0 ? 'nothing' : [
    pagedList('inline', direct, shortLink, 6),
    all.size > direct.length && html('span', 'quiet', `${number(all.size)} ${word} in all`)]);
  const concern = d => [badge(d.severity, d.code), html('span', '', d.message, ' ', placeLink(d))];
  const roots = isReady(node) ? [] : rootCauses(node);
  const concerns = node.statements.flatMap(statement => statement.diagnostics).filter(d => work.has(d))
    .sort((a, b) => (b.severity === 'error') - (a.severity === 'error'));
  return [
    html('div', 'heading',
      html('h3', 'name', node.name), node.targetName !== '' && html('span', 'name quiet', `${ARROW} ${node.targetName}`),
      badge(node.state), node.definition && statementLink(node.definition, 'Show its SQL')),
    html('div', 'facts',
      html('dl', '',
        fact('Reads', neighbours(node.reads, upstream, 'upstream')),
        fact('Read by', neighbours(node.readers, downstream, 'downstream')),
        node.assumes.length > 0 && fact('Assumes', node.assumes.join(', ')),
        node.blockedBy?.length > 0 && fact('Blocked by', pagedList('inline', node.blockedBy,
          name => (nodesByName.has(name) ? shortLink(nodesByName.get(name)) : name), 6))),
      node.kind === 'dynamic' && html('dl', '',
        fact('Schedule', `lag ${lagText(node)}${DOT}`, node.interval === undefined ? 'nothing refreshes it'
          : `refreshes every ${duration(node.interval)}, ${rate(refreshesPerDay(node))} a day`),
        fact('Refresh', node.refresh, html('span', 'quiet', `${DOT}${node.refreshReason}`)),
        fact('Worst staleness', html('span', isLate(node) ? 'late' : '',
          stalenessText(node), isLate(node) && ', past its lag')),
        node.stalestPath.length > 0 && fact('Stalest path', joined(node.stalestPath.map(pathStep), ` ${ARROW} `)))),
    pagedList('concerns', concerns, concern, 3),
    roots.length > 0 && [html('h4', '', 'What blocks it, at the root'), pagedList('concerns roots', roots, concern, 3)],
  ];
}

/** A table with what it adds to the staleness before it, so that the path adds up. */
function pathStep(table, position, path) {
  const added = table.staleness - (path[position - 1]?.staleness ?? 0);
  const isCut = position === 0 && [...reachable(table, 'reads')].some(input => input.kind === 'dynamic');
  const why = isCut ? 'with the tables before it'
    : added > table.interval ? `every ${duration(table.interval)}, and time to refresh`
      : added < table.interval && 'in the same job';
  return [shortLink(table), ` ${duration(added)}`, why && html('span', 'quiet', ` (${why})`)];
}
