// A playbook is data. It goes with a run by the hash of its meaning, and nothing in it is run.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { readDefinition, type Definition } from '../../core/bots/definition.js';
import { PLAYBOOK, shippedPlaybookFor } from '../../core/bots/shipped-playbooks.js';
import type { Rules } from '../../core/rules/rules.js';
import { packageFile } from '../files/installation.js';
import { lineText } from '../../core/playbook/line.js';
import { MAX_PLAYBOOK_LENGTH, parsePlaybook, type Playbook } from '../../core/playbook/playbook.js';
import { baseParam, playbookStrategy } from '../../core/strategy/playbook-strategy.js';
import { InputError, RunError } from '../../core/text/errors.js';
import { readSmallFile } from '../files/files.js';
import { PLAYBOOK_MARK, type Bundles, type PlaybookSource, type Player } from '../../core/chunks/entrant.js';

interface Loaded {
  readonly playbook: Playbook;
  readonly definition: Definition;
}

/** By path and text. A search loads the same playbook for each set of weights that it tries. */
const loaded = new LRUCache<string, Loaded>({ max: 64 });

/** The place of a mistake is in its message. As a path, it would be taken for one in an experiment file. */
function parse(text: string, path: string): Playbook {
  try {
    return parsePlaybook(text, path);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message) : error;
  }
}

function load(text: string, path: string): Loaded {
  const key = `${path}\0${text}`;
  if (!loaded.has(key)) {
    const playbook = parse(text, path);
    loaded.set(key, { playbook, definition: readDefinition(playbookStrategy(playbook, path), path) });
  }
  return loaded.get(key)!;
}

/** The lines in their standard spelling. A player's base is one of its parameters, so any name holds its place. */
function meaningOf({ lines, base }: Playbook): string {
  return [...(base ? ['base random'] : []), ...lines.map(lineText), ''].join('\n');
}

/** Where `bundles` keeps the text as it was written, which no chunk of games takes with it. */
const writtenKey = ({ playbook, hash }: PlaybookSource): string => `${hash} ${playbook}`;

function textOf(source: PlaybookSource, bundles: Bundles): string {
  const text = bundles[writtenKey(source)] ?? bundles[source.hash];
  if (text === undefined) throw new RunError(`The playbook ${source.playbook} did not come with the run.`);
  return text;
}

/** Checks a playbook's text, and adds it to `bundles`. */
function addPlaybook(text: string, path: string, bundles: Bundles): PlaybookSource {
  const meaning = meaningOf(load(text, path).playbook);
  const source = { playbook: path, hash: PLAYBOOK_MARK + createHash('sha256').update(meaning).digest('hex') };
  Object.assign(bundles, { [source.hash]: meaning, [writtenKey(source)]: text });
  return source;
}

export function readPlaybookFile(path: string, bundles: Bundles): PlaybookSource {
  return addPlaybook(readSmallFile(path, MAX_PLAYBOOK_LENGTH), path, bundles);
}

/** The built-in, as the file that suits the rules, so that its lines are parameters and can be tuned. */
export function readShippedPlaybook(rules: Rules, bundles: Bundles): PlaybookSource {
  const path = packageFile(`strategies/playbooks/${shippedPlaybookFor(rules)}.playbook`);
  return addPlaybook(readSmallFile(path, MAX_PLAYBOOK_LENGTH), PLAYBOOK, bundles);
}

export function loadPlaybook(source: PlaybookSource, bundles: Bundles): Loaded {
  return load(textOf(source, bundles), source.playbook);
}

/** A playbook as a player has it. */
export interface PlayedPlaybook extends Playbook {
  /** From the working directory. */
  readonly path: string;
  /** As it was written, with its comments and its own weights. */
  readonly text: string;
  readonly basePlayer?: Player;
}

/** The playbook that `player` goes by, if any. Its `lines` have the player's weights. */
export function playbookOf({ source, params }: Player, bundles: Bundles): PlayedPlaybook | undefined {
  if (!('playbook' in source)) return undefined;
  const { playbook } = loadPlaybook(source, bundles);
  const weights = new Map(Object.entries(params));
  return {
    ...playbook,
    lines: playbook.lines.map((line) => ({ ...line, weight: Number(weights.get(line.name) ?? line.weight) })),
    path: source.playbook,
    text: textOf(source, bundles),
    basePlayer: params[baseParam(playbook)] as Player | undefined,
  };
}

/** A player of `text`, which is added to `bundles`. If it has a base, that is not looked up: `base` plays for it. */
export function playbookPlayer(text: string, path: string, bundles: Bundles, base?: Player): Player {
  const source = addPlaybook(text, path, bundles);
  const { playbook } = load(text, path);
  if (playbook.base && !base) throw new RunError(`The base of ${path} did not come with it.`);
  const weights = Object.fromEntries(playbook.lines.map(({ name, weight }) => [name, weight]));
  return { source, params: playbook.base ? { ...weights, [baseParam(playbook)]: base! } : weights };
}
