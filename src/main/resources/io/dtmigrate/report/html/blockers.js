// Which diagnostics keep which tables from being deployed.

const readersWaitingFor = new Map(data.waiting.map(({object, readers}) => [object, readers]));
const awaitedBy = new Map();
for (const {object, readers} of data.waiting) {
  for (const reader of readers) (awaitedBy.get(reader) ?? awaitedBy.set(reader, []).get(reader)).push(object);
}

function closure(names, next) {
  const reached = new Set(names);
  for (const name of reached) next.get(name)?.forEach(other => reached.add(other));
  return reached;
}

/** The dynamic tables that cannot be deployed because of these diagnostics. */
const tablesBlockedBy = found => [...closure(found.flatMap(diagnostic => diagnostic.stops), readersWaitingFor)]
  .map(name => nodesByName.get(name)).filter(node => node?.kind === 'dynamic' && !isReady(node));

/** The diagnostics of other objects that a table waits for, however many steps away. */
function rootCauses(node) {
  const upstream = closure([node.name], awaitedBy);
  return diagnostics.filter(({stops, statement}) => statement?.node !== node && stops.some(name => upstream.has(name)));
}
