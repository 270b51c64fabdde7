// What a settings file may not hold: whatever YAML would drop or misread in silence, and anything past a limit.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import { shown, type InputError } from '../../core/text/errors.js';
import { grouped } from '../../core/text/values.js';

const MAX_DEPTH = 20;
const MAX_ALIASES = 100;
const MAX_COPIES = 1000;
const TOO_DEEP = `This is nested deeper than the limit of ${MAX_DEPTH} levels.`;
const FENCE = 'This line is a Markdown fence. Remove the lines that start with ```.';

/** The tags of what JSON can hold, and of a merge key. */
const TAGS = ['!!str', '!!int', '!!float', '!!bool', '!!null', '!!map', '!!seq', '!!merge'];

/** Slashes that begin a word, follow a JSON value or end a word. Those within a URL or a path do not. */
const COMMENT = /(?<=^|\s|^(?:[-\d.,]+|true|false|null))\/[/*]|(?<![:/])\/\/(?=\s)|\/\*(?=\s.*\*\/)/;
const NETWORK_PATH = /^\/\/[^\s/]+\/\S*$/;

export type Fault = (offset: number, message: string) => InputError;

// Loaded on first use, because most runs read no document.
export const yaml = (): typeof Yaml => createRequire(import.meta.url)('yaml') as typeof Yaml;

const startOf = (node: unknown): number => (node as Yaml.Node).range?.[0] ?? 0;

function commentFault(mark: string, isJson: boolean): string {
  if (isJson) return `JSON has no comments. Remove the ${mark} comment.`;
  return `A YAML comment starts with #, not ${mark}. Change it or, if it is text, put the whole value in quotes.`;
}

/** Checked token by token: a comment garbles the tree, a tag has no place of its own there, and building it recurses. */
export function checkTokens(text: string, isJson: boolean, fault: Fault): void {
  const { CST, Lexer, Parser } = yaml();
  const parser = new Parser();
  let previous = '';
  for (const lexeme of new Lexer().lex(text)) {
    if (previous === CST.SCALAR) {
      const isPlain = parser.stack.at(-1)?.type !== 'block-scalar';
      if (isPlain && lexeme.startsWith('```')) throw fault(parser.offset, FENCE);
      const comment = isPlain && !NETWORK_PATH.test(lexeme) && COMMENT.exec(lexeme);
      if (comment) throw fault(parser.offset + comment.index, commentFault(comment[0], isJson));
    } else if (CST.tokenType(lexeme) === 'tag' && !TAGS.includes(lexeme)) {
      const fix = 'Remove it or, if it is text, put the whole value in quotes.';
      throw fault(parser.offset, `${shown(lexeme)} is a YAML tag that capicu does not read. ${fix}`);
    }
    previous = lexeme;
    Array.from(parser.next(lexeme));
    // Besides the open collections, the stack holds the document and one scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw fault(parser.offset, TOO_DEEP);
  }
}

export function checkDepth(document: Yaml.Document, fault: Fault): void {
  const { isCollection, visit } = yaml();
  visit(document, {
    Collection(_, node, ancestors) {
      if (ancestors.filter(isCollection).length >= MAX_DEPTH) throw fault(startOf(node), TOO_DEEP);
    },
  });
}

export function checkAliases(document: Yaml.Document, fault: Fault): void {
  /** By anchored node, the copies that the aliases within it make. */
  const within = new Map<unknown, number>();
  let aliases = 0;
  let copies = 0;
  yaml().visit(document, {
    Alias(_, node, ancestors) {
      const offset = startOf(node);
      if (++aliases > MAX_ALIASES) throw fault(offset, `There are more aliases than the limit of ${MAX_ALIASES}.`);
      const target = node.resolve(document);
      if (!target) throw fault(offset, `The alias *${node.source} has no anchor. If it is text, put it in quotes.`);
      if (ancestors.includes(target)) throw fault(offset, `The alias *${node.source} contains itself.`);
      const made = 1 + (within.get(target) ?? 0);
      for (const ancestor of ancestors) within.set(ancestor, (within.get(ancestor) ?? 0) + made);
      copies += made;
      if (copies > MAX_COPIES)
        throw fault(offset, `The aliases expand past the limit of ${grouped(MAX_COPIES)} copies.`);
    },
  });
}

export function checkKeys(document: Yaml.Document, fault: Fault): void {
  const { isAlias, isCollection, visit } = yaml();
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        const name = isAlias(key) ? key.resolve(document) : key;
        if (isCollection(name)) {
          throw fault(startOf(key), 'A list or a mapping stands where a key should. If it is text, put it in quotes.');
        }
        if (seen.has(String(name))) throw fault(startOf(key), 'This key is given twice. Keep one.');
        seen.add(String(name));
      }
    },
  });
}
