// Reads what was typed, and lays out the games that `match` or `worth` would play for it.
import { InputError, loadModels, readPlaybook, readRules, withParams, type Strategy } from 'capicu/game';
import { readBuiltIn } from '../../../core/bots/built-ins.js';
import { strategyByName } from '../../../core/bots/by-name.js';
import { readDefinition } from '../../../core/bots/definition.js';
import type { Batch } from '../../../core/chunks/batch.js';
import type { Entrant } from '../../../core/chunks/entrant.js';
import { setupFor } from '../../../core/chunks/play-sets.js';
import { numbered, setsFor } from '../../../core/chunks/seating.js';
import { readInteger } from '../../../core/text/values.js';
import { linesOf, liveLines, worthFixtures, type WorthLine } from '../../../core/worth/lines.js';
import { fileOf, ITSELF, type Work } from '../work.js';

const MAX_GAMES = 100_000_000;

export type Study = 'match' | 'worth';

export interface Question extends Omit<Work, 'draft'> {
  readonly study: Study;
  readonly rules: object;
}

export interface Trial {
  readonly question: Question;
  readonly batch: Batch;
  readonly lines: readonly WorthLine[];
  /** By fixture, entrant and partner. */
  readonly strategies: Strategy[][][];
}

export const readGames = (games: string): number => readInteger(games, 'Games', 1, MAX_GAMES);

export function readFileName(name: string): string {
  if (/^[\p{L}\d][\p{L}\d_-]{0,39}$/u.test(name.trim())) return fileOf({ name });
  throw new InputError('The name is that of a file. Use up to 40 letters, digits and hyphens.');
}

async function opponentOf({ opponent }: Question, subject: Entrant): Promise<Entrant> {
  if (opponent === ITSELF) return { ...subject, label: `${subject.label}#2` };
  const { name, params } = readBuiltIn(opponent);
  if (Object.values(params).some(({ type }) => type === 'model')) await loadModels();
  return { label: name, spec: name, players: [{ source: { builtIn: name }, params: {} }] };
}

export async function layOut(question: Question): Promise<Trial> {
  const { rules } = setupFor(readRules(question.rules));
  const spec = `./${readFileName(question.name)}`;
  const playbook = readPlaybook(question.text);
  const definition = readDefinition(playbook, spec);
  const weights = Object.entries(definition.params).filter(([, { type }]) => type === 'integer');
  const params = Object.fromEntries(weights.map(([name, declared]) => [name, declared.default]));
  const subject = { label: spec, spec, players: [{ source: { playbook: spec, hash: '' }, params }] };
  const whole = { rules, entrants: [subject, await opponentOf(question, subject)] };
  const lines = question.study === 'worth' ? linesOf(definition, subject.players[0]) : [];
  if (question.study === 'worth' && liveLines(lines).length === 0)
    throw new InputError('There is nothing to weigh. Write a line with a weight other than 0.');

  const sets = setsFor(readGames(question.games), whole);
  const fixtures = numbered(
    worthFixtures(whole, lines, () => spec),
    sets,
  );
  const opponent = question.opponent === ITSELF ? playbook : strategyByName(whole.entrants[1].spec, rules);
  const strategies = fixtures.map(({ name }) => [[name ? withParams(playbook, { [name]: 0 }) : playbook], [opponent]]);
  return { question, batch: { seed: question.seed.trim() || '1', fixtures, firstSet: 0, sets }, lines, strategies };
}
