/** The layout as plain objects, sharing nothing with the engine. An end is `{number, piece, extra}`. */
export class NaiveTable {
  ends = [];
  doubles = 0;

  constructor(readonly rules) {}

  count() {
    const sides = this.ends.filter(({ extra }) => !extra);
    const crosswise = new Set(sides.map(({ piece }) => piece).filter(({ a, b }) => a === b));
    const plain = sides.filter(({ piece }) => !crosswise.has(piece));
    return [...crosswise].reduce((sum, { a }) => sum + 2 * a, 0) + plain.reduce((sum, { number }) => sum + number, 0);
  }

  /** The table once a-b is laid on `end`, or opens if there is none. */
  after([a, b], end) {
    const next = new NaiveTable(this.rules);
    const { spinner } = this.rules;
    const piece = { a, b, spins: a === b && (spinner === 'all' || (spinner === 'first' && this.doubles === 0)) };
    next.doubles = this.doubles + (a === b ? 1 : 0);
    const opened = end ? [end.number === a ? b : a] : [a, b];
    next.ends = [...this.ends.filter((other) => other !== end), ...opened.map((number) => ({ number, piece }))];
    if (end?.piece.spins && !end.extra && !next.ends.some((other) => other.piece === end.piece)) {
      next.ends.push({ ...end, extra: true }, { ...end, extra: true });
    }
    return next;
  }

  /** The tables that a hand's moves lead to, by `moveName`, which is the same for interchangeable ends. */
  moves(hand) {
    const moves = new Map();
    for (const tile of hand) {
      const fitting = this.ends.length > 0 ? this.ends.filter(({ number }) => tile.includes(number)) : [undefined];
      for (const end of fitting) {
        const next = this.after(tile, end);
        const shown = next.ends.map(({ number }) => number);
        const touchingFirst = end?.number === tile[1] ? tile.toReversed() : tile;
        const bareSides = this.ends.filter(({ piece, extra }) => piece === end?.piece && !extra);
        const coversDouble = end?.piece.a === end?.piece.b && !end?.extra && bareSides.length === 1;
        moves.set(moveName(this.rules, touchingFirst, shown, next.count(), coversDouble), next);
      }
    }
    return moves;
  }
}

export function moveName(rules, halves, ends, count, coversDouble) {
  const named = (fact) => rules.bonuses.some((line) => new RegExp(`\\b${fact}\\b`).test(line));
  const counted = rules['score-multiple'] > 0 || named('count') ? ` = ${count}` : '';
  const kind = coversDouble && named('double_end') ? ' off a double' : '';
  return `${halves.join('-')} leaves ${ends.toSorted().join(' ')}${counted}${kind}`;
}
