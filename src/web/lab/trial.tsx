import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { TextField } from '../common/text-field.js';
import type { Catalog } from '../engine/catalog.js';
import type { Study } from './engine/question.js';
import { ResultPanel } from './result-panel.js';
import { isAbout, type Runner } from './use-run.js';
import { ITSELF, MAX_FIELD, type Work } from './work.js';

interface Props {
  readonly catalog: Catalog;
  readonly work: Work;
  readonly gamesFault?: string;
  readonly runner: Runner;
  onChange(changes: Partial<Work>): void;
}

/** The opponent and the games, the buttons that play them, and the results, the latest first. */
export function Trial({ catalog, work, gamesFault, runner, onChange }: Props): JSX.Element {
  const { results, running, fault, start, stop } = runner;
  const [first, setFirst] = useState<Study>('match');
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (running) setFirst(running);
    if (running || fault) buttons.current!.scrollIntoView({ block: 'nearest' });
  }, [running, fault]);
  const bots = catalog.entrants.filter(({ isGuest }) => !isGuest);
  const studies: Study[] = (running ?? first) === 'match' ? ['match', 'worth'] : ['worth', 'match'];
  return (
    <div class="column">
      <form
        class="panel"
        onSubmit={(event) => {
          event.preventDefault();
          start('match');
        }}
      >
        <h2>Trial</h2>
        <div class="fields">
          <label class="field">
            <span>Opponent</span>
            <select value={work.opponent} onChange={(event) => onChange({ opponent: event.currentTarget.value })}>
              {bots.map(({ label }) => (
                <option value={label}>{label}</option>
              ))}
              <option value={ITSELF}>Itself</option>
            </select>
          </label>
          <TextField
            maxLength={MAX_FIELD}
            label="Games"
            value={work.games}
            fault={gamesFault}
            onChange={(games) => onChange({ games })}
          />
          <TextField maxLength={MAX_FIELD} label="Seed" value={work.seed} onChange={(seed) => onChange({ seed })} />
        </div>
        <p class="aside">
          {bots.find(({ label }) => label === work.opponent)?.description ?? 'The same playbook, with all its lines'}
        </p>
        <div class="buttons run" ref={buttons}>
          <button class="primary" aria-disabled={running !== undefined}>
            Run
          </button>
          <button type="button" aria-disabled={running !== undefined} onClick={() => start('worth')}>
            Weigh each line
          </button>
          <button type="button" aria-disabled={running === undefined} onClick={stop}>
            Stop
          </button>
        </div>
        <Alert text={fault} />
      </form>
      {studies.map((study) => {
        const result = results[study];
        return result && <ResultPanel key={study} {...{ study, result }} isStale={!isAbout(result, work, study)} />;
      })}
      {!results.match && !results.worth && (
        <p class="aside invitation">
          <b>Run</b> plays your playbook against the opponent, with both sides given the same deals.{' '}
          <b>Weigh each line</b> plays those deals again without each line, to show which maxims earn their place.
        </p>
      )}
    </div>
  );
}
