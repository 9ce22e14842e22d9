// Builds elements. Text only ever enters the page as text nodes.

const ARROW = '\u2192';
const DOT = ' \u00b7 ';
const DASH = '\u2013';
const ELLIPSIS = '\u2026';

const byId = id => document.getElementById(id);
const number = value => value.toLocaleString('en-US');
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

/** Control codes, and those that turn the direction of what follows, could make text read as something else. */
const visible = text => text.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, '\ufffd');

/** Replaces an element's children. They may be nested in arrays; false, null and undefined are left out. */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) element.append(child instanceof Node ? child : visible(String(child)));
  }
  return element;
}

function build(element, attributes, children) {
  const named = typeof attributes === 'string' ? {class: attributes} : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name !== 'class' || value) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** An element, with a class or with attributes. */
const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const joined = (items, separator) => items.flatMap((item, index) => (index ? [separator, item] : [item]));
const badge = (state, text = state) => html('span', `badge ${state}`, text);

/** Shows the first items in a container, and returns a button that shows more. */
function paged(container, items, render, first, step = Math.max(first, 50)) {
  let shown = 0;
  const more = html('button', {type: 'button', class: 'more', onclick: () => show(step, true)});
  function show(size, moveFocus) {
    const added = items.slice(shown, shown + size).map(render);
    container.append(...added);
    shown += added.length;
    const left = items.length - shown;
    more.hidden = left === 0;
    more.textContent = left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`;
    if (moveFocus) added[0].querySelector('a, summary')?.focus();
  }
  // A button would take as much room as one last item.
  show(items.length === first + 1 ? items.length : first, false);
  return more;
}

function pagedList(className, items, render, first) {
  const list = html('ul', className);
  return [list, paged(list, items, item => html('li', '', render(item)), first)];
}

/** A name that wraps after its dots. */
const breakable = name => name.split(/(?<=\.)/).map((part, index) => [index > 0 && html('wbr', ''), part]);

/** Prose in which backticks mark code. */
const prose = text => text.split('`').map((part, index) => (index % 2 ? html('code', '', part) : part));

/** Calls back once typing pauses. */
function onTyping(input, action) {
  let timer;
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(action, 120);
  });
}

/** A length of time, with nothing rounded, so that sums can be checked: 20m, 1d 1h 30m. */
function duration(seconds) {
  if (seconds === undefined) return DASH;
  const parts = [[86400, Infinity, 'd'], [3600, 24, 'h'], [60, 60, 'm'], [1, 60, 's']]
    .map(([size, most, unit]) => [Math.floor(seconds / size) % most, unit]);
  return parts.filter(([amount]) => amount > 0).map(part => part.join('')).join(' ') || '0s';
}
