// Starts each section, and follows links: #table=NAME, #statement=NUMBER&line=LINE and the filters, such as #code=CODE.

function followLink() {
  const link = recall();
  const node = nodesByName.get(chosen.table);
  const statement = statements[chosen.statement - 1];
  // No link, or one to a section, such as #names.
  if (!location.hash.includes('=')) return;
  showNames();
  if (statement) revealStatement(statement);
  else filterStatements();
  if (link.has('table')) {
    if (node) selectTable(node);
    else fill(byId('table'), html('p', 'empty', `This report has no table named ${chosen.table}.`));
    byId('lineage').scrollIntoView();
    if (node) makeTabStop(node, true);
  } else if (statement || FILTERS.some(valueOf)) {
    byId('statements').scrollIntoView();
    byId('statement').focus({preventScroll: true});
    scrollToLine(chosen.line);
  }
  remember();
}

/** A browser can forbid storage, and then the choice lasts only until the page is closed. */
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem('dtmigrate-theme', theme);
    return localStorage.getItem('dtmigrate-theme');
  } catch {
    return null;
  }
}

function startTheme() {
  let dark = storedTheme() ? storedTheme() === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const apply = () => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    fill(byId('theme'), dark ? 'Light' : 'Dark');
  };
  byId('theme').onclick = () => {
    dark = !dark;
    storedTheme(dark ? 'dark' : 'light');
    apply();
  };
  apply();
}

startTheme();
showOverview();
startLineage();
startStatements();
const refilterNames = () => {
  showNames();
  remember();
};
showNames();
onTyping(byId('name-filter'), refilterNames);
byId('late-filter').onchange = refilterNames;

addEventListener('hashchange', followLink);
// A link to the current address changes nothing, so it sends no event of its own.
addEventListener('click', event => event.target.closest('a')?.hash === location.hash && followLink());
addEventListener('keydown', event => {
  if (event.key === '/' && !event.target.matches('input, select')) {
    event.preventDefault();
    byId('search').focus();
  }
});
followLink();
