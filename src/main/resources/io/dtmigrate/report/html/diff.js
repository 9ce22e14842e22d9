// Compares two texts: first by lines, then by tokens within the lines that differ.

/** Past this many edits, two sequences count as unrelated, which bounds time and memory. */
const MOST_EDITS = 1500;

/** The index pairs of a longest common subsequence, by Myers' algorithm. */
function commonPairs(a, b) {
  const fronts = [];
  const reach = (edits, diagonal) => fronts[edits]?.[diagonal + edits] ?? -1;
  const cameFromAbove = (edits, diagonal) => reach(edits - 1, diagonal - 1) < reach(edits - 1, diagonal + 1);
  const startOf = (edits, diagonal) =>
    (cameFromAbove(edits, diagonal) ? reach(edits - 1, diagonal + 1) : reach(edits - 1, diagonal - 1) + 1);
  const last = a.length - b.length;
  while (reach(fronts.length - 1, last) < a.length) {
    const edits = fronts.length;
    if (edits > MOST_EDITS) return [];
    const front = new Int32Array(2 * edits + 1).fill(-1);
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let x = startOf(edits, diagonal);
      while (x < a.length && x - diagonal < b.length && a[x] === b[x - diagonal]) x++;
      front[diagonal + edits] = x;
    }
    fronts.push(front);
  }
  const pairs = [];
  for (let edits = fronts.length - 1, diagonal = last; edits >= 0; edits--) {
    for (let x = reach(edits, diagonal) - 1; x >= startOf(edits, diagonal); x--) pairs.push([x, x - diagonal]);
    diagonal += cameFromAbove(edits, diagonal) ? 1 : -1;
  }
  return pairs.reverse();
}

/** Moves a match up to the next one where it can. Else a CREATE would pair with that of a statement added before. */
function drawnTogether(pairs, a, b) {
  for (let at = pairs.length - 2; at >= 0; at--) {
    const [[x, y], [nextX, nextY]] = [pairs[at], pairs[at + 1]];
    if ((x + 1 === nextX || y + 1 === nextY) && a[nextX - 1] === b[nextY - 1]) pairs[at] = [nextX - 1, nextY - 1];
  }
  return pairs;
}

function linesOf(text) {
  return text.replace(/[\r\n]+$/, '').split(/\r\n|\r|\n/).map((line, index) => ({
    index,
    key: line.trim(),
    tokens: (line.match(/\s+|[\p{L}\p{N}_$]+|[^]/gu) ?? []).map(token => ({text: token, line: index, changed: false})),
  }));
}

/** Calls back with the runs between matched pairs, and with the pair that ends each run. */
function betweenPairs(left, right, pairs, each) {
  let [fromLeft, fromRight] = [0, 0];
  for (const [l, r] of [...pairs, [left.length, right.length]]) {
    each(left.slice(fromLeft, l), right.slice(fromRight, r), l < left.length ? [left[l], right[r]] : undefined);
    [fromLeft, fromRight] = [l + 1, r + 1];
  }
}

/** Rows of [left line, right line], either of which may be missing. Tokens that one side lacks are `changed`. */
function sideBySide(leftText, rightText) {
  const [left, right] = [leftText, rightText].map(linesOf);
  const rows = [];
  const zip = (a, b, pair) => {
    for (let i = 0; i < Math.max(a.length, b.length); i++) rows.push([a[i], b[i]]);
    if (pair) rows.push(pair);
  };
  betweenPairs(left, right, commonPairs(left.map(line => line.key), right.map(line => line.key)), (a, b, pair) => {
    for (const [leftPart, rightPart] of inParts(a, b)) betweenPairs(leftPart, rightPart, markChanges(leftPart, rightPart), zip);
    if (pair) rows.push(pair);
  });
  return rows;
}

/** Cuts two long runs of lines into parts that can be compared, at a word that stands once in each, or else in halves. */
function inParts(left, right) {
  const wordsOf = lines => lines.flatMap((line, at) =>
    line.tokens.filter(token => token.text.trim() !== '').map(token => [token.text.toLowerCase(), at]));
  const [leftWords, rightWords] = [left, right].map(wordsOf);
  if (leftWords.length + rightWords.length <= MOST_EDITS || left.length < 2 || right.length < 2) return [[left, right]];
  const [leftOnce, rightOnce] = [leftWords, rightWords].map(words =>
    words.reduce((lines, [word, at]) => lines.set(word, lines.has(word) ? 0 : at), new Map()));
  const offCentre = ([l, r]) => Math.abs(l / left.length - 0.5) + Math.abs(r / right.length - 0.5);
  const [l, r] = [...leftOnce].map(([word, at]) => [at, rightOnce.get(word) ?? 0])
    .filter(pair => offCentre(pair) < 0.5).sort((a, b) => offCentre(a) - offCentre(b))[0] ?? [left.length >> 1, right.length >> 1];
  return [...inParts(left.slice(0, l), right.slice(0, r)), ...inParts(left.slice(l), right.slice(r))];
}

/** Marks the tokens that differ between two runs of lines, and returns the pairs of lines that share a word. */
function markChanges(leftLines, rightLines) {
  const [left, right] = [leftLines, rightLines]
    .map(lines => lines.flatMap(line => line.tokens.filter(token => token.text.trim() !== '')));
  [...left, ...right].forEach(token => { token.changed = true; });
  const anchors = [];
  // A name that changed only its letter case still shows which lines belong together.
  const [leftKeys, rightKeys] = [left, right].map(tokens => tokens.map(token => token.text.toLowerCase()));
  for (const [l, r] of drawnTogether(commonPairs(leftKeys, rightKeys), leftKeys, rightKeys)) {
    left[l].changed = right[r].changed = left[l].text !== right[r].text;
    const anchor = [left[l].line - leftLines[0].index, right[r].line - rightLines[0].index];
    const [lastLeft, lastRight] = anchors.at(-1) ?? [-1, -1];
    if (/\w/.test(left[l].text) && anchor[0] > lastLeft && anchor[1] > lastRight) anchors.push(anchor);
  }
  return anchors;
}
