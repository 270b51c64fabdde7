import type { GameRecord } from 'capicu/game';
import type { JSX } from 'preact';

function download(record: GameRecord): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: 'application/jsonl' }));
  link.download = `${record.rules.preset}-${record.seed ?? record.game}.jsonl`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function SaveRecord({ record }: { record: GameRecord }): JSX.Element {
  return <button onClick={() => download(record)}>Save record</button>;
}
