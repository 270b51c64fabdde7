import { useEffect, useState } from 'preact/hooks';

/** The screen and its one detail, from an address such as `#/game/ID`. */
export function useRoute(): [screen: string, detail: string] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [, screen = '', detail = ''] = hash.split('/');
  return [screen, detail];
}

export function go(path: string): void {
  location.hash = `/${path}`;
}
