// The models and the kernel are large, so a page's bundle leaves them out. The build writes them to one folder.

/** Where a page finds one of those modules: at `usual`, or by its name in a copy of their folder. */
export function addressOf(name: string, usual: () => URL, folder?: string | URL): string {
  const page = (globalThis as { location?: { href: string } }).location?.href;
  return (folder ? new URL(`${String(folder).replace(/\/$/, '')}/${name}.js`, page) : usual()).href;
}

export function importFrom<Module>(address: string): Promise<Module> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ address) as Promise<Module>;
}
