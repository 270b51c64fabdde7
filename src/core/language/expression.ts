export type Operator = '*' | '/' | '%' | '+' | '-' | '==' | '!=' | '<' | '<=' | '>' | '>=' | 'and' | 'or';

/** Users write only the operators. The other two hold an amount within its limits. */
export type Operation = Operator | 'min' | 'max';

/** A text is the name of a fact. */
export type Expression =
  | number
  | string
  | { readonly not: Expression }
  | { readonly op: Operation; readonly left: Expression; readonly right: Expression };

/** Every step of an expression is held within this, either side of 0. */
export const MAX_STEP = 2 ** 31 - 1;

const held = (value: number): number => Math.max(-MAX_STEP, Math.min(MAX_STEP, value)) | 0;
const quotient = (a: number, b: number): number => (b === 0 ? 0 : Math.floor(a / b) | 0);

export const ARITHMETIC: Record<Operation, (a: number, b: number) => number> = {
  '*': (a, b) => held(a * b),
  '/': quotient,
  '%': (a, b) => (b === 0 ? 0 : (a - b * quotient(a, b)) | 0),
  '+': (a, b) => held(a + b),
  '-': (a, b) => held(a - b),
  '==': (a, b) => +(a === b),
  '!=': (a, b) => +(a !== b),
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
  and: (a, b) => +(a !== 0 && b !== 0),
  or: (a, b) => +(a !== 0 || b !== 0),
  min: Math.min,
  max: Math.max,
};

/** One way to understand expressions: as functions, as vectors, or as other expressions. */
export interface Reading<Meaning> {
  number(value: number): Meaning;
  fact(name: string): Meaning;
  join(op: Operation, left: Meaning, right: Meaning): Meaning;
}

/** What gives an expression's meaning. A part that several share is read once. */
export function reader<Meaning>(reading: Reading<Meaning>): (expression: Expression) => Meaning {
  const known = new Map<Expression, Meaning>();
  function afresh(expression: Expression): Meaning {
    if (typeof expression === 'number') return reading.number(expression);
    if (typeof expression === 'string') return reading.fact(expression);
    if ('not' in expression) return reading.join('==', read(expression.not), read(0));
    return reading.join(expression.op, read(expression.left), read(expression.right));
  }
  function read(expression: Expression): Meaning {
    if (!known.has(expression)) known.set(expression, afresh(expression));
    return known.get(expression)!;
  }
  return read;
}

export function joined(op: Operation, left: Expression, right: Expression): Expression {
  return { op, left, right };
}

/** What rewrites an expression with something else for each of its facts. */
export function replacing(fact: (name: string) => Expression): (expression: Expression) => Expression {
  return reader<Expression>({ number: (value) => value, fact, join: joined });
}

export function factsIn(...expressions: Expression[]): string[] {
  const facts: string[] = [];
  expressions.forEach(reader<unknown>({ number() {}, fact: (name) => facts.push(name), join() {} }));
  return facts;
}

/** `amount`, held within its limits, where the condition is not 0. */
export function amountIf(condition: Expression, amount: Expression, least: number, most: number): Expression {
  return joined('*', joined('!=', condition, 0), joined('max', joined('min', amount, most), least));
}

export type Calculation = (facts: Int32Array) => number;

/** Joins ready-made functions, so that no text of a user's is ever run. Each fact is read from its place in `names`. */
export function calculator(names: readonly string[]): (expression: Expression) => Calculation {
  return reader<Calculation>({
    number: (value) => () => value,
    fact(name) {
      const place = names.indexOf(name);
      return (facts) => facts[place];
    },
    join(op, left, right) {
      const operate = ARITHMETIC[op];
      return (facts) => operate(left(facts), right(facts));
    },
  });
}
