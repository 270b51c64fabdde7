import * as v from 'valibot';
import type { Draft } from '../setup/rules-form.js';

/** As an opponent: the playbook itself. */
export const ITSELF = '';
export const MAX_FIELD = 200;

const FIELD = v.pipe(v.string(), v.maxLength(MAX_FIELD));
const SWITCH = v.union([v.string(), v.number(), v.boolean(), v.null(), v.array(v.union([v.string(), v.number()]))]);

/** A playbook and its trial, as they are typed. The browser keeps this, and a link holds it. */
export const WORK = v.object({
  name: FIELD,
  text: v.string(),
  draft: v.objectWithRest({ preset: FIELD, bonuses: v.optional(v.array(v.string())) }, SWITCH),
  opponent: FIELD,
  games: FIELD,
  seed: FIELD,
});

export interface Work {
  readonly name: string;
  readonly text: string;
  readonly draft: Draft;
  readonly opponent: string;
  readonly games: string;
  readonly seed: string;
}

export const fileOf = ({ name }: Pick<Work, 'name'>): string => `${name.trim()}.playbook`;
