// Keeps the selection and the filters in the page's address, so that a reload, Back and a copied link all show them.

/** The controls, by their keys in the address. */
const CONTROLS = {q: 'search', status: 'status-filter', code: 'code-filter', name: 'name-filter', late: 'late-filter'};
/** `table`, or `statement` and perhaps `line`. */
let chosen = {};

const valueOf = control => (control.type === 'checkbox' ? (control.checked ? '1' : '') : control.value);

/** Writes the address, with another selection if one is given. */
function remember(selection = chosen) {
  chosen = selection;
  const filters = Object.entries(CONTROLS).map(([key, id]) => [key, valueOf(byId(id))]);
  const entries = [...Object.entries(chosen), ...filters].filter(([, value]) => value);
  history.replaceState(null, '', entries.length ? `#${new URLSearchParams(entries)}` : location.pathname + location.search);
}

/** Reads the address. One that has no filter, as a link within the page, leaves the filters as they are. */
function recall() {
  const link = new URLSearchParams(location.hash.slice(1));
  chosen = Object.fromEntries(['table', 'statement', 'line'].filter(key => link.has(key)).map(key => [key, link.get(key)]));
  if (Object.keys(CONTROLS).some(key => link.has(key))) {
    for (const [key, id] of Object.entries(CONTROLS)) {
      if (byId(id).type === 'checkbox') byId(id).checked = link.has(key);
      else byId(id).value = link.get(key) ?? '';
    }
  }
  return link;
}
