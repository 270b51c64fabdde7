import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import { InputError, messageOf } from '../../core/text/errors.js';
import { readSmallFile } from './files.js';
import { findName } from '../../core/text/names.js';
import { isGrouped, isThousandsComma } from '../../core/text/values.js';

const MAX_BYTES = 100_000;
const MAX_DEPTH = 20;
const MAX_ALIASES = 100;

/** A YAML or JSON file of settings. */
export interface SettingsDocument {
  /** A number that would not print as it was typed, such as 007 or 2e3, is left as text for its reader. */
  readonly value: unknown;
  /** `error`, led by the file and the line that its `path` points to if it is an input error. */
  locate(error: unknown): unknown;
}

type Fault = (offset: number, message: string) => InputError;

// Loaded on first use, because most runs read no document.
const yaml = (): typeof Yaml => createRequire(import.meta.url)('yaml') as typeof Yaml;

/** Checked token by token, since building the tree recurses. */
function checkDepth(text: string, fault: Fault): void {
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // Besides the open collections, the stack holds the document and one scalar.
    if (parser.stack.length > MAX_DEPTH + 2) {
      throw fault(parser.offset, `This is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    }
  }
}

/** Joins `next` to `number` if only a comma parts them, and it is the number's own. */
function joinDigits(number: unknown, next: unknown, among: 'settings' | 'values'): boolean {
  const { isScalar } = yaml();
  if (!isScalar(number) || !isScalar(next) || number.type !== 'PLAIN' || next.type !== 'PLAIN') return false;
  const joined = `${number.source},${next.source}`;
  if (number.range![1] + 1 !== next.range![0] || !isGrouped(joined)) return false;
  if (!isThousandsComma(number.source!, next.source!, among)) return false;
  number.value = number.source = joined;
  number.range![1] = next.range![1];
  return true;
}

/** Within brackets YAML splits 2,000 at its comma. It is put together again where nothing else can be meant. */
function joinThousands(document: Yaml.Document): void {
  const without = <Item>(items: Item[], joins: (last: Item, item: Item) => boolean): Item[] => {
    const kept: Item[] = [];
    for (const item of items) if (kept.length === 0 || !joins(kept.at(-1)!, item)) kept.push(item);
    return kept;
  };
  yaml().visit(document, {
    Map(_, map) {
      map.items = without(map.items, (last, { key, value }) => !value && joinDigits(last.value, key, 'settings'));
    },
    Seq(_, list) {
      list.items = without(list.items, (last, item) => joinDigits(last, item, 'values'));
    },
  });
}

/** Checked once numbers are joined, since the 000 of two such numbers is no repeated key. */
function checkKeys(document: Yaml.Document, fault: Fault): void {
  yaml().visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (seen.has(String(key)))
          throw fault((key as Yaml.Node).range?.[0] ?? 0, 'This key is given twice. Keep one.');
        seen.add(String(key));
      }
    },
  });
}

function toValue(document: Yaml.Document, fault: Fault): unknown {
  let aliases = 0;
  yaml().visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
    Alias(_, node, ancestors) {
      const offset = node.range?.[0] ?? 0;
      if (++aliases > MAX_ALIASES) throw fault(offset, `There are more aliases than the limit of ${MAX_ALIASES}.`);
      const target = node.resolve(document);
      if (!target) throw fault(offset, `The alias *${node.source} has no anchor. If it is text, put it in quotes.`);
      if (ancestors.includes(target)) throw fault(offset, `The alias *${node.source} contains itself.`);
    },
  });
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    const expanded = error instanceof ReferenceError;
    throw fault(0, expanded ? `The aliases expand past the limit of ${MAX_ALIASES} copies.` : messageOf(error));
  }
}

/** Where the key at `path` starts or, if the file lacks it, the nearest key above it. */
function offsetOf(node: unknown, path: InputError['path']): number | undefined {
  const { isMap, isNode, isSeq } = yaml();
  if (path.length === 0) return undefined;
  const [step, ...rest] = path;
  const start = (part: unknown): number | undefined => (isNode(part) ? part.range?.[0] : undefined);
  if (isSeq(node)) return offsetOf(node.items[Number(step)], rest) ?? start(node.items[Number(step)]);
  if (!isMap(node)) return undefined;
  const keys = node.items.map(({ key }) => String(key));
  const key = findName(String(step), keys);
  if (key === undefined) return undefined;
  const pair = node.items[keys.indexOf(key)];
  return offsetOf(pair.value, rest) ?? start(pair.key);
}

function syntaxFault({ code, message }: Yaml.YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'A second document starts here. Keep one to a file.';
  return `This is not valid YAML or JSON. ${message}.`;
}

/** Text pasted from a web page has no-break spaces where YAML needs plain ones. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]+|:\u00a0+/gm, (gap) => gap.replaceAll('\u00a0', ' '));
}

export function readDocument(path: string): SettingsDocument {
  const text = withPlainSpaces(readSmallFile(path, MAX_BYTES));
  const fault: Fault = (offset, message) =>
    new InputError(`${path}:${text.slice(0, offset).split('\n').length}: ${message}`);
  checkDepth(text, fault);
  const document = yaml().parseDocument(text, {
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error) throw fault(error.pos[0], syntaxFault(error));
  joinThousands(document);
  checkKeys(document, fault);
  return {
    value: toValue(document, fault),
    locate(error) {
      if (!(error instanceof InputError)) return error;
      const offset = offsetOf(document.contents, error.path);
      return offset === undefined ? new InputError(`${path}: ${error.message}`) : fault(offset, error.message);
    },
  };
}
