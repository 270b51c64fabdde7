import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { LEARNED } from '../../core/bots/models.js';
import { AUTO } from '../../core/learning/shipped.js';
import { modelsOf, needsCode, playbooksOf, type Entrant } from '../../core/chunks/entrant.js';
import { withUniqueLabels } from '../../node/entrants/resolve.js';
import { jsonText } from '../../core/text/json-text.js';
import { isMapping } from '../../core/text/values.js';
import { CHECKPOINT, fieldsOf } from '../../node/store/checkpoint-file.js';

/** The options that say which run, if any, is being resumed. */
export interface Resuming {
  readonly out?: string;
  readonly resume?: boolean;
}

/** A first look only: the checkpoint is read again, and checked, once the folder is locked. */
export function savedFacts({ out, resume }: Resuming, baseDir = '.'): [string, unknown][] {
  if (!resume || out === undefined) return [];
  try {
    const { checkpoint } = fieldsOf(readFileSync(resolve(baseDir, out, CHECKPOINT)));
    return isMapping(checkpoint) && isMapping(checkpoint.identity) ? Object.entries(checkpoint.identity) : [];
  } catch {
    return [];
  }
}

/** Releases up to 0.3.0 let `learned` play as `heuristic` where no shipped model suited the rules. */
export function hadStandIn(options: Resuming, baseDir?: string): boolean {
  const facts = new Map(savedFacts(options, baseDir));
  return [...facts].some(([name, value]) => value === LEARNED && facts.get(`${name}'s model`) === AUTO);
}

function withoutFolders(text: string): string {
  return text.replace(/[^=:(,+]*[/\\]/g, '');
}

/** Paths are typed differently from another working directory, so a resumed run keeps the names that it began with. */
export function withSavedNames(entrants: Entrant[], options: Resuming, baseDir = '.'): Entrant[] {
  const facts = savedFacts(options, baseDir);
  if (facts.length === 0) return entrants;
  const named = entrants.map((entrant, index) => {
    const hasPaths = entrant.players.some(
      (player) => needsCode(player) || [...modelsOf(player), ...playbooksOf(player)].length > 0,
    );
    const kept = (fact: 'label' | 'spec'): string => {
      const pattern = new RegExp(`^(entrant|opponent) \\d+'s ${fact}$`);
      const [was, now] = [facts.filter(([name]) => pattern.test(name))[index]?.[1], entrant[fact]];
      if (typeof was !== 'string') return now;
      // Before 0.3.0, a label's quotes were part of it.
      return jsonText(was) === now || (hasPaths && withoutFolders(was) === withoutFolders(now)) ? was : now;
    };
    return { ...entrant, label: kept('label'), spec: kept('spec') };
  });
  // A tournament's new entrant may be typed just as an old one once was.
  return withUniqueLabels(named);
}
