import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { forget, keep, recallOr } from '../common/storage.js';
import { messageOf } from '../common/words.js';
import { rulesOf } from '../setup/rules-form.js';
import type { Question, Study } from './engine/question.js';
import type { Figure, Report } from './engine/report.js';
import { conduct, refuseMistakes } from './run.js';
import type { Work } from './work.js';

const KEY = 'lab-results.';

export interface Result {
  /** The question, as text. */
  readonly asked: string;
  readonly status: 'running' | 'done' | 'stopped';
  readonly report?: Report;
  /** A match's win rate as its games grew. */
  readonly trace: readonly (Figure & { readonly games: number })[];
  readonly seconds: number;
}

type Results = Partial<Record<Study, Result>>;

export interface Runner {
  readonly results: Results;
  readonly running?: Study;
  /** Why this work could not be run. */
  readonly fault?: string;
  start(study: Study): void;
  stop(): void;
}

function questionOf({ name, text, draft, opponent, games, seed }: Work, study: Study): Question {
  return { study, name, text, rules: rulesOf(draft), opponent, games, seed };
}

export const isAbout = ({ asked }: Result, work: Work, study: Study): boolean =>
  asked === JSON.stringify(questionOf(work, study));

const keptResults = (id: string): Results => recallOr(KEY + id, {});
export const forgetResults = (id: string): void => forget(KEY + id);

/** Points that are too close to draw apart are left out, so that a long run keeps few. */
function traced(trace: Result['trace'], report: Report): Result['trace'] {
  if (report.study !== 'match' || report.winRate.low === null) return trace;
  const isClose = trace.length > 1 && trace.at(-1)!.games < 1.05 * trace.at(-2)!.games;
  return [...(isClose ? trace.slice(0, -1) : trace), { ...report.winRate, games: report.games }];
}

export function useRun(id: string, work: Work): Runner {
  const [latest, setLatest] = useState<{ id: string; results: Results }>();
  const kept = useMemo(() => keptResults(id), [id]);
  const results = latest?.id === id ? latest.results : kept;
  const setResults = (results: Results): void => setLatest({ id, results });
  const [failure, setFailure] = useState<{ work: Work; text: string }>();
  const live = useRef<AbortController | undefined>(undefined);
  const stop = (): void => live.current?.abort();
  useEffect(() => stop, [id]);

  async function run(study: Study, { signal }: AbortController): Promise<void> {
    await refuseMistakes(work.text);
    const [question, began] = [questionOf(work, study), performance.now()];
    let result: Result = { asked: JSON.stringify(question), status: 'running', trace: [], seconds: 0 };
    function show(changes: Partial<Result>): void {
      result = { ...result, ...changes, seconds: (performance.now() - began) / 1000 };
      setResults({ ...results, [study]: result });
    }
    show({});
    try {
      await conduct(question, signal, (report) => {
        if (!signal.aborted) show({ report, trace: traced(result.trace, report) });
      });
    } catch (error) {
      if (!signal.aborted || !result.report) setResults(results);
      if (!signal.aborted) throw error;
    }
    if (!result.report) return;
    show({ status: signal.aborted ? 'stopped' : 'done' });
    keep(KEY + id, { ...keptResults(id), [study]: result });
  }

  function start(study: Study): void {
    if (live.current) return;
    live.current = new AbortController();
    setFailure(undefined);
    run(study, live.current)
      .catch((error: unknown) => setFailure({ work, text: messageOf(error) }))
      .finally(() => {
        // One hand's failure leaves the others playing.
        stop();
        live.current = undefined;
      });
  }

  const running = (['match', 'worth'] as const).find((study) => results[study]?.status === 'running');
  return { results, running, fault: failure?.work === work ? failure.text : undefined, start, stop };
}
