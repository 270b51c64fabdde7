import { resolveRules } from '../../core/rules/rules.js';
import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { InputError } from '../../core/text/errors.js';
import { recordsIn } from '../../node/files/records.js';
import type { GameRecord } from '../../core/records/record.js';
import { checkRange, replayFiled } from '../../node/files/replay.js';
import { entrantWord } from '../../node/chunks/commands.js';
import { policyLoader, type LoadedPolicy } from '../input/policy.js';
import { printWarning, type Controls } from '../input/study.js';
import type { Place, Policy } from '../../core/game/appraise.js';
import { Findings, type Stretch } from './findings.js';
import type { EntrantAnalysis } from './ledger.js';
import { readRequest, turnCommand, type Request } from './options.js';
import type { TurnAnalysis } from './turn.js';
import { weighAll } from './weigh-all.js';

export interface AnalyzeResult {
  /** The label of the strategy that played the playouts. */
  readonly policy: string;
  readonly samples: number;
  readonly games: number;
  /** The turn that was asked for: one, unless several records have its game number and no `nth` is given. */
  readonly turns: TurnAnalysis[];
  /** Where no turn was asked for, each entrant's losses, in order of appearance. */
  readonly entrants: EntrantAnalysis[];
}

/** The round and the turn of `record` that are asked for. Either may be all of them. */
function placeIn({ game, rounds, winner }: GameRecord, { round, turn }: Request): Partial<Place> {
  if (round === undefined && typeof turn === 'number' && rounds.length > 1) {
    throw new InputError(
      `Turns are counted within a round, and game ${game} has ${rounds.length}. Say which with --round R.`,
    );
  }
  if (turn !== undefined) round ??= Math.max(1, rounds.length);
  checkRange(`Game ${game}`, 'round', round, rounds.length);
  if (round === undefined || turn === undefined) return { round };
  const { turns, end } = rounds[round - 1];
  const owner = `Round ${round} of game ${game}`;
  if (turn === 'next' && end !== null) {
    const goesOn = winner === null && round === rounds.length;
    const fix = goesOn ? "Add the next round's deal to the record, with no turns." : 'Give --turn a number.';
    throw new InputError(`${owner} is over, so it has no next turn. ${fix}`);
  }
  if (turn === 'next') return { round, turn: turns.length + 1 };
  checkRange(owner, 'turn', turn, turns.length + +(end === null));
  return { round, turn };
}

function checkGameIsNamed({ file, game, round, turn }: Request, games: number): void {
  if (games > 1 && (round ?? turn) !== undefined && game === undefined) {
    throw new InputError(`${file} holds more than one game. Say which with --game N.`);
  }
}

/** A pipe can be read only once, so it is not counted. */
function canBeReread(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false; // reading it will say what is wrong
  }
}

/** Counts the games, checking each, so that a fault late in a file does not come after a long wait. */
async function countGames(request: Request, signal?: AbortSignal): Promise<number | undefined> {
  if (request.game !== undefined || !canBeReread(request.file)) return undefined;
  let games = 0;
  for await (const filed of recordsIn(request.file, {}, signal)) {
    checkGameIsNamed(request, ++games);
    replayFiled(filed);
  }
  return games;
}

export async function runAnalysis(input: unknown, callers: Controls): Promise<AnalyzeResult> {
  const controls = { ...callers, onWarning: callers.onWarning ?? printWarning };
  const { signal, onProgress, baseDir } = controls;
  const given = readRequest(input);
  const request =
    baseDir === undefined || isAbsolute(given.file) ? given : { ...given, file: join(baseDir, given.file) };
  const startedAt = performance.now();
  const totalGames = await countGames(request, signal);
  const policyFor = policyLoader(request.with, controls, request.moveTimeout);
  const findings = new Findings(request);
  /** The numbers that several of the file's games share. */
  const repeated = new Set<number>();
  let policy!: Policy; // recordsIn gives a record or throws

  async function* stretches(): AsyncGenerator<Stretch<LoadedPolicy>> {
    let read = 0;
    for await (const filed of recordsIn(request.file, request, signal)) {
      checkGameIsNamed(request, ++read);
      const record = replayFiled(filed);
      const { game, seats, rules, rounds } = record;
      if (filed.nth > 1) repeated.add(game);
      const { round, turn } = placeIn(record, request);
      const loaded = (policy = await policyFor(resolveRules(rules)));
      const [first, last] = [round ?? 1, round ?? rounds.length];
      yield {
        filed,
        record: { game, nth: filed.nth, seats },
        players: rules.players,
        policy: loaded,
        first,
        last,
        turn,
        endsGame: true,
      };
    }
  }

  let games = 0;
  const said = new Set<string>();
  for await (const weighed of weighAll(stretches(), findings, request, signal)) {
    for (const warning of weighed.warnings) {
      if (!said.has(warning)) controls.onWarning(warning);
      said.add(warning);
    }
    for (const end = games + weighed.games; games < end;) {
      signal?.throwIfAborted();
      games++;
      if (totalGames) onProgress?.({ games, totalGames, seconds: (performance.now() - startedAt) / 1000 });
    }
  }
  /** Only a game that its number does not single out keeps its `nth`. */
  function singledOut<Found extends Place>(found: Found): Found {
    if (repeated.has(found.game) || request.nth !== undefined) return found;
    return Object.fromEntries(Object.entries(found).filter(([key]) => key !== 'nth')) as unknown as Found;
  }

  const entrants = [...findings.ledgers.values()]
    .map((ledger) => ledger.findings((place) => turnCommand(request, entrantWord(policy), singledOut(place))))
    .map((entrant) => ({ ...entrant, costliest: entrant.costliest.map(singledOut) }));
  return { policy: policy.label, samples: request.samples, games, turns: findings.turns.map(singledOut), entrants };
}
