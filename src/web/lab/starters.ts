/** A playbook to start from. Its text is fetched when it is chosen. */
export interface Starter {
  readonly name: string;
  load(): Promise<string>;
}

function starters(files: Record<string, () => Promise<string>>, suffix = ''): Starter[] {
  return Object.entries(files).map(([path, load]) => ({ name: path.replace(/^.*\/|\.playbook$/g, '') + suffix, load }));
}

export const FITTED = starters(
  import.meta.glob<string>('../../../strategies/playbooks/*.playbook', { query: '?raw', import: 'default' }),
);

export const TRADITIONAL = starters(
  import.meta.glob<string>('../../../strategies/examples/*.playbook', { query: '?raw', import: 'default' }),
  '-example',
).filter(({ name }) => name !== 'empty-example');

export const FIRST_TEXT = `# Each line is a maxim, with a weight.
# The move with the highest sum is played.

heavy     = 10 times pips
doubles   = 100 if double
long-suit = 60 times open_held
repeat    = 100 if open_partner_opened
`;

export const BLANK: Starter = { name: 'untitled', load: async () => '' };
