import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { go } from '../common/route.js';
import { useAnswer } from '../common/use-answer.js';
import { counted, messageOf } from '../common/words.js';
import type { Catalog } from '../engine/catalog.js';
import type { Listing, Shelf } from '../engine/library.js';
import { clerk } from '../engine/workers.js';
import { Review } from './review.js';
import { addressOf, EVERY_GAME, ShelfList } from './shelf-list.js';

/** The worker keeps its file while the other screens are visited, and so does the page. */
let openShelf: Shelf | undefined;
/** Settles when the file that is being read is open, or refused. */
let reading: Promise<unknown> = Promise.resolve();

const PICK_AGAIN =
  'This game is in a file that was picked on this device. Pick that file again to go on where you were.';

function faultWords({ faults }: Shelf): string | undefined {
  if (faults.length === 0) return undefined;
  return `${counted(faults.length, 'record')} could not be read; the rest are below. ${faults[0]}`;
}

/** `chosen` is a game as `addressOf` writes it, and `given` the file that the command named. */
export function WatchScreen({ chosen, given }: { chosen: string; given: Catalog['records'] }): JSX.Element {
  const [index, mark = ''] = chosen.split('-');
  const [shelf, setShelf] = useState(openShelf);
  const [sieve, setSieve] = useState(EVERY_GAME);
  const [opening, setOpening] = useState<string>();
  const [fault, setFault] = useState<string>();

  const isLeft = useRef(false);
  useEffect(() => () => void (isLeft.current = true), []);

  async function open(name: string, source: Blob | string): Promise<void> {
    setOpening(name);
    setFault(undefined);
    try {
      const read = clerk.call('openRecords', name, source).then((shelf) => (openShelf = shelf));
      reading = Promise.allSettled([read]);
      const opened = await read;
      if (isLeft.current) return;
      const isAwaited = chosen !== '' && opened.mark === mark;
      const isOne = opened.games.length === 1 && opened.faults.length === 0;
      if (!isAwaited && isOne) go(addressOf(opened, 0));
      else if (!isAwaited && opened.mark !== '') go('watch');
      setShelf(opened);
      setSieve(EVERY_GAME);
    } catch (error) {
      setFault(messageOf(error));
    }
    setOpening(undefined);
  }
  useEffect(() => {
    void reading.then(() => {
      const needsGiven = mark === '' && (!openShelf || (chosen !== '' && openShelf.mark !== ''));
      return given && needsGiven ? open(given.name, given.url) : setShelf(openShelf);
    });
  }, [chosen]);

  const listing = chosen !== '' && shelf?.mark === mark ? shelf.games[Number(index)] : undefined;
  const { value: record, error } = useAnswer(() => listing && clerk.call('checkedRecord', Number(index)), [listing]);
  const lastRead = useRef<Listing>(undefined);
  if (record) lastRead.current = listing;
  const needsFile = chosen !== '' && shelf?.mark !== mark && (mark !== '' || !given);
  if (record) {
    return (
      <Review key={chosen} record={record}>
        <a class="button" href="#/watch">
          All games
        </a>
      </Review>
    );
  }
  return (
    <div class="lobby single">
      <section class="panel">
        <h2>Watch recorded games</h2>
        <label class="field">
          <span>Records file</span>
          <input
            type="file"
            onChange={({ currentTarget: input }) => {
              const file = input.files?.[0];
              if (file) void open(file.name, file);
              // The same file may be picked again once it is mended.
              input.value = '';
            }}
          />
        </label>
        <p class="aside" role="status">
          {opening
            ? `Opening ${opening}…`
            : 'A run writes games.jsonl with --record N. The file never leaves this device.'}
        </p>
        <Alert text={fault ?? error ?? (needsFile ? PICK_AGAIN : shelf && faultWords(shelf))} isReply />
      </section>
      {shelf && <ShelfList {...{ shelf, sieve }} lastRead={lastRead.current} onChange={setSieve} />}
    </div>
  );
}
