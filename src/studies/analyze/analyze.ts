import { resolveRules } from '../../core/rules/rules.js';
import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { InputError } from '../../core/text/errors.js';
import { recordsIn } from '../../node/files/records.js';
import type { GameRecord } from '../../core/records/record.js';
import type { Observer } from '../../core/records/referee.js';
import type { Round } from '../../core/engine/round.js';
import { NamedLayout } from '../../core/engine/transcript.js';
import { checkRange, replayFiled } from '../../node/files/replay.js';
import { fallbackWarning, kernelFailure } from '../../core/kernel/instances.js';
import { policyLoader } from '../shared/policy.js';
import type { Controls } from '../shared/study.js';
import { Appraiser, type Place, type Policy } from '../../core/game/appraise.js';
import { Ledger, type EntrantAnalysis } from './ledger.js';
import { readRequest, turnCommand, type Request } from './options.js';
import { analyzeTurn, entrantAt, type TurnAnalysis } from './turn.js';

export interface AnalyzeResult {
  /** The label of the strategy that played the playouts. */
  readonly policy: string;
  readonly samples: number;
  readonly games: number;
  /** The turn that was asked for: one, unless several records have the same game number. */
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
  for await (const filed of recordsIn(request.file, undefined, signal)) {
    checkGameIsNamed(request, ++games);
    replayFiled(filed);
  }
  return games;
}

/** Gathers what is found at the turns that the request covers. */
class Findings {
  readonly turns: TurnAnalysis[] = [];
  readonly ledgers = new Map<string, Ledger>();

  constructor(private readonly request: Request) {}

  /** Lists every entrant, even one that is never given a choice. */
  seat(record: GameRecord): void {
    const { turn, samples, top } = this.request;
    if (turn !== undefined) return;
    for (let seat = 0; seat < record.rules.players; seat++) {
      const entrant = entrantAt(record, seat);
      if (!this.ledgers.has(entrant)) this.ledgers.set(entrant, new Ledger(entrant, samples, top));
    }
  }

  /** Watches the replay of `record`, and weighs its turns at `place`. */
  observer(record: GameRecord, place: Partial<Place>, appraiser: Appraiser): Observer {
    const covers = ({ number }: Round): boolean => (place.round ?? number) === number;
    let layout: NamedLayout;
    return {
      beforeRound: ({ setup }) => void (layout = new NamedLayout(setup)),
      beforeTurn: (round, turn, named) => {
        layout = named;
        if (!covers(round)) return;
        const moment = { record, round, turn, named };
        if (place.turn === turn.number) this.turns.push(analyzeTurn(moment, appraiser));
        if (place.turn !== undefined || round.moveCount < 2) return;
        this.ledgers.get(entrantAt(record, turn.seat))!.addChoice(moment, appraiser);
      },
      afterRound: (round) => {
        if (!covers(round) || place.turn !== round.turnCount + 1) return;
        round.findMoves();
        this.turns.push(analyzeTurn({ record, round, named: layout }, appraiser));
      },
    };
  }
}

export async function runAnalysis(input: unknown, controls: Controls): Promise<AnalyzeResult> {
  const { signal, onProgress, baseDir } = controls;
  const given = readRequest(input);
  const request =
    baseDir === undefined || isAbsolute(given.file) ? given : { ...given, file: join(baseDir, given.file) };
  const startedAt = performance.now();
  const totalGames = await countGames(request, signal);
  const policyFor = policyLoader(request.with, controls);
  const findings = new Findings(request);
  let policy!: Policy; // recordsIn gives a record or throws
  let games = 0;
  let failure: string | undefined;
  for await (const filed of recordsIn(request.file, request.game, signal)) {
    signal?.throwIfAborted();
    checkGameIsNamed(request, ++games);
    const record = replayFiled(filed);
    const place = placeIn(record, request);
    policy = await policyFor(resolveRules(record.rules));
    const appraiser = new Appraiser(policy, request.samples, request.seed, record.game);
    findings.seat(record);
    replayFiled(filed, findings.observer(record, place, appraiser));
    if (!failure && (failure = kernelFailure())) controls.onWarning?.(fallbackWarning(failure));
    if (totalGames) onProgress?.({ games, totalGames, seconds: (performance.now() - startedAt) / 1000 });
  }
  const entrants = [...findings.ledgers.values()].map((ledger) =>
    ledger.findings((place) => turnCommand(request, policy.spec, place)),
  );
  return { policy: policy.label, samples: request.samples, games, turns: findings.turns, entrants };
}
