import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { download } from '../common/download.js';
import { messageOf } from '../common/words.js';
import { clerk } from '../engine/workers.js';
import { beginGame } from '../play/saved-games.js';
import { rulesOf } from '../setup/rules-form.js';
import { linkTo } from './link.js';
import { desk, refuseMistakes } from './run.js';
import type { Shelf } from './shelf.js';
import { pickedPlaybook } from './starters.js';
import { fileOf, type Work } from './work.js';

interface Outcome {
  /** It is shown until this changes. */
  readonly work: Work;
  readonly fault?: string;
  readonly link?: string;
  readonly isCopied?: boolean;
}

/** The game keeps the playbook's text, so later edits leave it alone. */
async function playAgainst(work: Work): Promise<void> {
  await refuseMistakes(work.text);
  const rules = await clerk.call('readRules', rulesOf(work.draft));
  const bot = { label: work.name.trim() || 'playbook', isGuest: false, playbook: work.text };
  const entrants = Array.from({ length: rules.players }, (_, seat) => (seat === 0 ? null : bot));
  await beginGame(rules, entrants);
}

async function copyLink(work: Work): Promise<Partial<Outcome>> {
  await clerk.call('readRules', rulesOf(work.draft));
  const link = await linkTo(work);
  try {
    await navigator.clipboard.writeText(link);
    return { link, isCopied: true };
  } catch {
    // A site without HTTPS has no clipboard, and a browser may refuse it.
    return { link };
  }
}

async function save(work: Work): Promise<void> {
  const { name } = await desk.call('faultsIn', work.name, work.games);
  if (name) throw new Error(name);
  download(fileOf(work), work.text, 'application/octet-stream');
}

export function WorkActions({ shelf: { work, add } }: { shelf: Shelf }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome>();
  const [isBusy, setBusy] = useState(false);
  const { fault, link, isCopied } = outcome?.work === work ? outcome : ({} as Partial<Outcome>);
  const doing = (action: (work: Work) => Promise<Partial<Outcome> | void>) => async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    setOutcome({ work, ...(await action(work).catch((error: unknown) => ({ fault: messageOf(error) }))) });
    setBusy(false);
  };
  function openFile(input: HTMLInputElement): void {
    const [file] = input.files!;
    if (file) void doing(async () => add({ ...work, ...(await pickedPlaybook(file)) }))();
    // The same file may be picked again once it is changed.
    input.value = '';
  }
  return (
    <>
      <div class="buttons">
        <button onClick={doing(playAgainst)}>Play against it</button>
        <button onClick={doing(copyLink)}>Copy link</button>
        <button onClick={doing(save)}>Save playbook</button>
        <button onClick={() => picker.current!.click()}>Open a file</button>
        <input type="file" hidden ref={picker} onChange={(event) => openFile(event.currentTarget)} />
      </div>
      <Alert text={fault} isReply />
      {link && (
        <div class="field">
          <input readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
          <small role="status">
            {isCopied ? 'Copied.' : 'Copy this link.'} It holds the playbook, the rules and the trial
            {/^(127\.0\.0\.1|localhost)$/.test(location.hostname) && ', but this address opens only on this machine'}.
          </small>
        </div>
      )}
    </>
  );
}
