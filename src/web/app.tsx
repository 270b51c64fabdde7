import type { JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { AdviceScreen } from './advice/advice-screen.js';
import { Alert } from './common/alert.js';
import { useRoute } from './common/route.js';
import { forget, keptIds } from './common/storage.js';
import { useAnswer } from './common/use-answer.js';
import type { Catalog } from './engine/catalog.js';
import { clerk } from './engine/workers.js';
import { LabScreen } from './lab/lab-screen.js';
import { GameScreen } from './play/game-screen.js';
import { Lobby } from './play/lobby.js';
import { OwnReview } from './review/own-review.js';
import { WatchScreen } from './review/watch-screen.js';

const SECTIONS = [
  { name: 'Play', href: '#/', screens: ['', 'game', 'review'] },
  { name: 'Watch', href: '#/watch', screens: ['watch'] },
  { name: 'Advice', href: '#/advice', screens: ['advice'] },
  { name: 'Lab', href: '#/lab', screens: ['lab'] },
];

/** By screen, how the keys of its form begin. A damaged one would fail at every visit. */
const FORMS: Readonly<Record<string, string>> = { '': 'setup', advice: 'advice', lab: 'lab-results.' };

function Screen({ name, detail, catalog }: { name: string; detail: string; catalog: Catalog }): JSX.Element {
  const [error] = useErrorBoundary() as [Error | undefined, unknown];
  if (error) {
    return (
      <Alert text={`This cannot be shown: ${error.message}`}>
        {name in FORMS && (
          <button
            onClick={() => {
              for (const id of keptIds(FORMS[name])) forget(FORMS[name] + id);
              location.reload();
            }}
          >
            Clear this form
          </button>
        )}
      </Alert>
    );
  }
  if (name === 'game') return <GameScreen id={detail} catalog={catalog} />;
  if (name === 'review') return <OwnReview id={detail} />;
  if (name === 'watch') return <WatchScreen chosen={detail} given={catalog.records} />;
  if (name === 'advice') return <AdviceScreen catalog={catalog} />;
  if (name === 'lab') return <LabScreen link={detail} catalog={catalog} />;
  return <Lobby catalog={catalog} />;
}

export function App(): JSX.Element {
  const { value: catalog, error } = useAnswer(() => clerk.call('catalog', document.baseURI), []);
  const [name, detail] = useRoute(catalog?.records ? 'watch' : '');
  const section = SECTIONS.find(({ screens }) => screens.includes(name)) ?? SECTIONS[0];
  useEffect(() => {
    document.title = `${section.name} · capicu`;
    scrollTo(0, 0);
  }, [name, detail]);
  return (
    <>
      <header class="masthead">
        <h1>capicu</h1>
        <nav aria-label="Sections">
          {SECTIONS.map((each) => (
            <a href={each.href} aria-current={each === section ? 'page' : undefined}>
              {each.name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Alert text={error} />
        {catalog && <Screen key={name === 'watch' ? name : `${name}/${detail}`} {...{ name, detail, catalog }} />}
      </main>
    </>
  );
}
