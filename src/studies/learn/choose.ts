// Which model a course hands back: its last, unless that clearly loses to one that came before it.
import { setImmediate } from 'node:timers/promises';
import { Duel } from '../../core/learning/duel.js';
import type { Model } from '../../core/learning/model.js';
import type { Course } from '../../core/learning/trainer.js';
import { sideCount } from '../../core/rules/rules.js';
import { estimateRate } from '../../core/stats/intervals.js';
import { counted, estimateText, PERCENT } from '../../output/figures.js';
import type { Trained } from './assess.js';

/** A duel is measured in rounds, so that long games cannot make it dearer than the course. */
const DUEL_ROUNDS = { least: 2000, most: 100_000, perCourseRound: 4 };
const MS_BETWEEN_PAUSES = 50;

interface Chosen {
  readonly model: Model;
  /** A sentence for each duel. */
  readonly findings: string[];
}

/** The model at the learning curve's highest point, if the curve ends clearly below that. */
function peakOf({ trace, stages }: Trained): Model | undefined {
  const lows = trace.map(({ win_rate_low: low }) => low ?? 0);
  const highest = Math.max(...lows);
  return highest > (trace.at(-1)?.win_rate_high ?? 1) ? stages[lows.indexOf(highest)] : undefined;
}

async function playDuel(model: Model, rival: Model, course: Course, signal?: AbortSignal): Promise<Duel> {
  const { least, most, perCourseRound } = DUEL_ROUNDS;
  const rounds = Math.min(most, Math.max(least, perCourseRound * course.rounds));
  const duel = new Duel(model, rival, course.rules, `learn-duel:${course.seed}`);
  while (duel.rounds < rounds && !signal?.aborted) {
    const pauseAt = performance.now() + MS_BETWEEN_PAUSES;
    while (duel.rounds < rounds && performance.now() < pauseAt) duel.playSet();
    await setImmediate();
  }
  return duel;
}

export async function choose(course: Course, trained: Trained, signal?: AbortSignal): Promise<Chosen> {
  const { rules, from, isUnbraked } = course;
  // Its saved games of validation are its last model's.
  if (isUnbraked) return { model: trained.model, findings: [] };
  const even = 1 / sideCount(rules);
  // The first stage is the start, under this course's rules.
  const start = from && trained.stages[0];
  const nameOf = (stage: Model): string =>
    stage === start ? 'its start' : `itself after ${counted(stage.rounds - (from?.rounds ?? 0), 'round')}`;
  const findings: string[] = [];
  let { model } = trained;
  for (const rival of new Set([peakOf(trained), start])) {
    if (!rival) continue;
    const { wins } = await playDuel(model, rival, course, signal);
    if (signal?.aborted) break;
    const rate = estimateRate(wins);
    const isWeaker = (rate.high ?? 1) < even;
    const standing = isWeaker ? 'loses to' : (rate.low ?? 0) > even ? 'beats' : 'is not clearly better or worse than';
    const figure = `it won ${estimateText(rate, PERCENT)} of ${counted(Number(wins.y), 'game')}`;
    const outcome = isWeaker ? ' So the earlier model is kept, and is the one measured here.' : '';
    findings.push(`The trained model ${standing} ${nameOf(rival)}: ${figure}.${outcome}`);
    if (isWeaker) model = rival;
  }
  return { model, findings };
}
