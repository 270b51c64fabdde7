import type { JSX } from 'preact';
import { download } from '../common/download.js';
import { counted, grouped, tenths } from '../common/words.js';
import { Code } from './code.js';
import type { Study } from './engine/question.js';
import type { Result } from './use-run.js';
import { MatchFigures, WinRate } from './win-rate.js';
import { WorthChart } from './worth-chart.js';

const TITLES: Readonly<Record<Study, string>> = { match: 'Win rate', worth: "Each line's worth" };

function progressWords({ status, report, seconds }: Result): string {
  if (!report) return 'Dealing…';
  const games = counted(report.games, 'game');
  if (status === 'done') return `${games} in ${tenths(seconds)} s`;
  if (status === 'stopped') return `Stopped after ${games}`;
  if (report.games === report.plannedGames) return 'Counting moves…';
  return `${grouped(report.games)} of ${counted(report.plannedGames, 'game')}`;
}

interface Props {
  readonly study: Study;
  readonly result: Result;
  readonly isStale: boolean;
}

export function ResultPanel({ study, result, isStale }: Props): JSX.Element {
  const { status, report, trace } = result;
  const isRunning = status === 'running';
  const csv = report?.csv;
  return (
    <section class="panel findings" aria-label={TITLES[study]} data-running={isRunning}>
      <div class="row">
        <h2>{TITLES[study]}</h2>
        <span class="aside">{progressWords(result)}</span>
      </div>
      <progress aria-label="Games played" value={report?.games ?? 0} max={report?.plannedGames ?? 1} />
      {isStale && (
        <p class="aside" role="note">
          <mark>Out of date</mark> The playbook, the rules or the trial have changed since.
        </p>
      )}
      {report?.study === 'match' && <WinRate {...{ trace, report }} />}
      {report?.study === 'worth' && <WorthChart report={report} isRanked={!isRunning} />}
      <p class="verdict" role="status">
        {!isRunning && report?.verdict}
      </p>
      {report?.notes.map((note) => (
        <p class="aside" role="note">
          {note}
        </p>
      ))}
      {report && !isRunning && (
        <>
          {report.study === 'match' && <MatchFigures report={report} />}
          <p class="aside">With the playbook saved, this command gives the same figures:</p>
          <p class="command">
            <Code text={report.command} />
          </p>
          {csv && (
            <div class="buttons">
              <button onClick={() => download(csv.name, csv.text, 'text/csv')}>Save {csv.name}</button>
            </div>
          )}
        </>
      )}
    </section>
  );
}
