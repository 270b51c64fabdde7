import type { Definition } from '../../core/bots/definition.js';
import type { Player } from '../../core/chunks/entrant.js';
import type { Choice, Declared } from '../../core/bots/params.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName, suggestion } from '../../core/text/names.js';
import type { Point } from '../../core/stats/optimiser.js';

export type Values = Record<string, Choice>;

/** How one parameter lies in the unit cube. */
interface Scale {
  readonly axes: number;
  /** Its bounds or choices, for a person. */
  readonly range: string;
  /** How far through the range a value lies, from 0 to 1. */
  share(value: Choice): number;
  place(value: Choice): Point;
  valueAt(point: Point): Choice;
}

/** How far the chosen one of a parameter's choices starts ahead of the others. */
const CHOICE_LEAD = 0.1;
const RANGE_DIGITS = 4;

/** Choices have no order, so each has an axis, and the highest is chosen. */
function choiceScale(choices: readonly Choice[]): Scale {
  return {
    axes: choices.length,
    range: choices.join(', '),
    share: (value) => choices.indexOf(value) / (choices.length - 1),
    place: (value) => choices.map((choice) => (choice === value ? 0.5 + CHOICE_LEAD : 0.5)),
    valueAt: (point) => choices[point.indexOf(Math.max(...point))],
  };
}

function between(min: number, max: number): Pick<Scale, 'axes' | 'range' | 'share'> {
  return { axes: 1, range: `${min} to ${max}`, share: (value) => (Number(value) - min) / (max - min || 1) };
}

/** Each whole number, the bounds too, has an equal stretch of the axis. */
function integerScale(min: number, max: number): Scale {
  const count = max - min + 1;
  return {
    ...between(min, max),
    place: (value) => [(Number(value) - min + 0.5) / count],
    valueAt: ([share]) => Math.min(max, min + Math.floor(share * count)) + 0,
  };
}

function numberScale(min: number, max: number): Scale {
  const exponent = Number((max - min).toExponential().split('e')[1]);
  const decimals = Math.min(100, Math.max(0, RANGE_DIGITS - exponent));
  return {
    ...between(min, max),
    place: (value) => [(Number(value) - min) / (max - min)],
    valueAt: ([share]) => Math.min(max, Math.max(min, Number((min + share * (max - min)).toFixed(decimals)))) + 0,
  };
}

function scaleOf({ type, min, max, choices }: Declared): Scale {
  if (choices) return choiceScale(choices);
  return type === 'integer' ? integerScale(Math.ceil(min!), Math.floor(max!)) : numberScale(min!, max!);
}

function lacksBounds({ type, min = NaN, max = NaN }: Declared): boolean {
  return (type === 'number' || type === 'integer') && !Number.isFinite(max - min);
}

/** Why a parameter cannot be searched, if it cannot. */
function obstacle(declared: Declared): string | undefined {
  const { type, tune, min, max, choices } = declared;
  if (type === 'strategy' || type === 'model') return `is a ${type}`;
  if (!tune) return 'is declared with tune: false';
  if (lacksBounds(declared)) return 'has no bounds (declare its min and max)';
  return (choices ? choices.length === 1 : min === max) ? 'has only one value' : undefined;
}

function namedParams({ name: owner, params }: Definition, typed: readonly string[]): string[] {
  const declared = Object.keys(params);
  const names = typed.map((key) => {
    const name = findName(key, declared);
    const fault = name && obstacle(params[name]);
    if (name && !fault) return name;
    const unknown = `${owner} has no parameter ${shown(key)}. ${suggestion(key, declared)}`;
    throw new InputError(fault ? `${owner}'s ${name} cannot be tuned: it ${fault}.` : unknown, ['params']);
  });
  return declared.filter((name) => names.includes(name));
}

function tunableParams({ name: owner, params }: Definition, warn?: (text: string) => void): string[] {
  const declared = Object.keys(params);
  const names = declared.filter((name) => !obstacle(params[name]));
  const reason = (name: string): string => `${name} ${obstacle(params[name])}`;
  if (names.length === 0) {
    const why = declared.map(reason).join('; ') || 'it declares no parameters';
    const fix = 'A parameter to search is declared as in params: { care: { default: 1, min: 0, max: 2 } }.';
    throw new InputError(`${owner} has nothing to tune: ${why}. ${fix}`, ['entrants']);
  }
  for (const name of declared) {
    if (params[name].tune && lacksBounds(params[name])) warn?.(`${owner}'s ${reason(name)}, so it stays fixed.`);
  }
  return names;
}

/** The parameters that are searched, as a unit cube. */
export class Space {
  readonly names: readonly string[];
  private readonly scales: readonly Scale[];

  /** Without `typed` names, it holds every parameter that can be searched. */
  constructor(definition: Definition, typed?: readonly string[], warn?: (text: string) => void) {
    this.names = typed ? namedParams(definition, typed) : tunableParams(definition, warn);
    this.scales = this.names.map((name) => scaleOf(definition.params[name]));
  }

  valuesOf({ params }: Player): Values {
    return Object.fromEntries(this.names.map((name) => [name, params[name] as Choice]));
  }

  get ranges(): string[] {
    return this.scales.map(({ range }) => range);
  }

  sharesOf(values: Values): number[] {
    return this.names.map((name, index) => this.scales[index].share(values[name]));
  }

  place(values: Values): Point {
    return this.names.flatMap((name, index) => this.scales[index].place(values[name]));
  }

  valuesAt(point: Point): Values {
    const rest = [...point];
    const values = this.scales.map((scale) => scale.valueAt(rest.splice(0, scale.axes)));
    return Object.fromEntries(this.names.map((name, index) => [name, values[index]]));
  }
}
