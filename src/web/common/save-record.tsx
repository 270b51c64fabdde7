import type { GameRecord } from 'capicu/game';
import type { JSX } from 'preact';
import { download } from './download.js';

export function SaveRecord({ record }: { record: GameRecord }): JSX.Element {
  const name = `${record.rules.preset}-${record.seed ?? record.game}.jsonl`;
  const save = (): void => download(name, `${JSON.stringify(record)}\n`, 'application/jsonl');
  return <button onClick={save}>Save record</button>;
}
