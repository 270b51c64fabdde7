import { useEffect, useState } from 'preact/hooks';

/** The screen and its one detail, from an address such as `#/game/ID`. A bare address leads to `home`. */
export function useRoute(home: string): [screen: string, detail: string] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [, screen = home, detail = ''] = hash.split('/');
  return [screen, detail];
}

export function go(path: string): void {
  location.hash = `/${path}`;
}
