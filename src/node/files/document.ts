import type * as Yaml from 'yaml';
import { InputError, messageOf } from '../../core/text/errors.js';
import { readSmallFile } from './files.js';
import { findName } from '../../core/text/names.js';
import { isGrouped, isThousandsComma, mayBeOneNumber, pairReadings } from '../../core/text/values.js';
import { checkAliases, checkDepth, checkKeys, checkTokens, yaml, type Fault } from './yaml-checks.js';

const MAX_BYTES = 100_000;

/** A YAML or JSON file of settings. */
export interface SettingsDocument {
  /** A number that would not print as it was typed, such as 007 or 2e3, is left as text for its reader. */
  readonly value: unknown;
  /** `error`, led by the file and the line that its `path` points to if it is an input error. */
  locate(error: unknown): unknown;
}

/** Whether two nodes are numbers or words with nothing but a comma between them. */
function areTight(pair: unknown[]): pair is [Yaml.Scalar.Parsed, Yaml.Scalar.Parsed] {
  const [first, second] = pair.map((node) => (yaml().isScalar(node) && node.type === 'PLAIN' ? node.range : undefined));
  return !!first && !!second && first[1] + 1 === second[0];
}

/** Joins the second to the first if only a comma parts them, and it is the number's own. */
function joinDigits(pair: unknown[], among: 'settings' | 'values'): boolean {
  if (!areTight(pair)) return false;
  const [number, next] = pair;
  const joined = `${number.source},${next.source}`;
  if (!isGrouped(joined) || !isThousandsComma(number.source, next.source, among)) return false;
  number.value = number.source = joined;
  number.range[1] = next.range[1];
  return true;
}

/** A bare comma is doubtful where it makes a likely number, or any number in a list whose other commas have spaces. */
function checkCommas(items: unknown[], fault: Fault): void {
  const pairs = items.slice(1).map((item, index) => [items[index], item]);
  const tight = pairs.filter(areTight);
  for (const [{ source: before, range }, { source: after }] of tight) {
    const isDoubtful = tight.length < pairs.length ? isGrouped(`${before},${after}`) : mayBeOneNumber(before, after);
    if (isDoubtful) throw fault(range[0], pairReadings(before, after));
  }
}

/** Within brackets YAML splits 2,000 at its comma. It is put together again where nothing else can be meant. */
function joinThousands(document: Yaml.Document, fault: Fault): void {
  const without = <Item>(items: Item[], joins: (last: Item, item: Item) => boolean): Item[] => {
    const kept: Item[] = [];
    for (const item of items) if (kept.length === 0 || !joins(kept.at(-1)!, item)) kept.push(item);
    return kept;
  };
  yaml().visit(document, {
    Map(_, map) {
      map.items = without(map.items, (last, { key, value }) => !value && joinDigits([last.value, key], 'settings'));
    },
    Seq(_, list) {
      list.items = without(list.items, (last, item) => joinDigits([last, item], 'values'));
      checkCommas(list.items, fault);
    },
  });
}

function toValue(document: Yaml.Document, fault: Fault): unknown {
  yaml().visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
  try {
    // The aliases have been counted exactly, where the library would estimate.
    return document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw fault(0, messageOf(error));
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
  if (code === 'TAG_RESOLVE_FAILED') return 'This value is not of the kind that its tag names. Remove the tag.';
  if (code === 'BAD_DIRECTIVE') return `${message}. Remove this line, or start it with # if it is a comment.`;
  if (code === 'BAD_ALIAS') return `${message}. Rename it or, if it is text, put it in quotes.`;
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
  checkTokens(text, /\.json$/i.test(path), fault);
  const document = yaml().parseDocument(text, {
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
    // Under a %YAML 1.1 line, a seed such as 2024-01-31 or no would stop being text.
    schema: 'core',
    uniqueKeys: false,
  });
  // Each of the library's warnings is of something that it dropped or guessed.
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw fault(error.pos[0], syntaxFault(error));
  checkDepth(document, fault);
  checkAliases(document, fault);
  joinThousands(document, fault);
  // Only now, since the 000 of two such numbers is no repeated key.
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
