// What CodeMirror knows of playbooks: their colours, their words and their mistakes.
import { acceptCompletion, autocompletion, closeCompletion, selectedCompletion } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import type { Diagnostic } from '@codemirror/lint';
import { Prec, type Extension, type Text } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip, keymap, lineNumbers, MatchDecorator } from '@codemirror/view';
import { placeholder, ViewPlugin, type Tooltip, type ViewUpdate } from '@codemirror/view';
import type { Mistake } from './engine/check.js';
import { FACT_HELP, WORD_HELP } from './vocabulary.js';

const BASES = ['heuristic', 'greedy', 'pip-dump'].map((label) => ({ label }));

/** Short names come first, since the long ones are built of them. */
const WORDS: Completion[] = [...WORD_HELP, ...FACT_HELP].map(([label, detail]) => ({
  label,
  detail,
  boost: WORD_HELP.has(label) ? 0 : -label.split('_').length,
}));

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const from = pos - /\w*$/.exec(before.slice(-40))![0].length;
  if (/^\s*base\s+\w*$/.test(before)) return { from, options: BASES, validFor: /^[\w-]*$/ };
  const isInRule = /^[^#=:]*[=:]\s*[-+]?\d[^#]*$/.test(before) && !/^\d/.test(state.sliceDoc(from, pos));
  const isWanted = explicit || from < pos || /\b(if|times|and|or|not) $/.test(before);
  if (!isInRule || !isWanted || /\bfor( each)? \w*$/.test(before)) return null;
  return { from, options: WORDS, validFor: /^\w*$/ };
}

/** A word that is typed in full needs no completing, so Enter starts a line. */
function acceptUnlessTyped(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const word = view.state.wordAt(head);
  const isTyped = word && selectedCompletion(view.state)?.label === view.state.sliceDoc(word.from, head);
  if (isTyped) closeCompletion(view);
  return !isTyped && acceptCompletion(view);
}

const factHelp = hoverTooltip(({ state }, pos): Tooltip | null => {
  const word = state.wordAt(pos);
  const help = word && FACT_HELP.get(state.sliceDoc(word.from, word.to));
  if (!help) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'help', textContent: help });
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});

const KINDS = ['comment', 'name', 'keyword', 'number'].map((kind) => Decoration.mark({ class: kind }));

const tokens = new MatchDecorator({
  regexp: /(#.*)|^( *[\w-]+(?= *=))|\b(base|for each end|if|times|and|or|not)\b|(-?\b\d+)/g,
  decoration: (match) => KINDS[match.slice(1).findIndex(Boolean)],
});

const colours = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = tokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const theme = EditorView.theme({
  '&': { height: '100%', borderRadius: '7px', fontSize: 'var(--code-size)' },
  '&.cm-focused': { outline: '3px solid var(--brand)', outlineOffset: '2px' },
  '.cm-scroller': { fontFamily: 'var(--code)', lineHeight: '1.55', borderRadius: '7px' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--ink)' },
  '.cm-line': { paddingLeft: 'calc(8px + 2ch)', textIndent: '-2ch' },
  '.cm-gutters': { border: '0', backgroundColor: 'var(--page)', color: 'var(--faint)' },
  '.cm-placeholder': { textIndent: '0', color: 'var(--faint)' },
  '.comment': { color: 'var(--faint)' },
  '.name': { fontWeight: '700' },
  '.keyword': { color: 'var(--brand)', fontWeight: '700' },
  '.number': { color: 'var(--numeral)' },
  // The usual underline is a data: image, which the server's policy refuses.
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    backgroundColor: 'var(--warn)',
    textDecoration: 'underline wavy var(--warn-edge)',
    textDecorationSkipInk: 'none',
  },
  '.cm-tooltip': {
    border: '1px solid var(--edge)',
    borderRadius: '8px',
    backgroundColor: 'var(--panel)',
    boxShadow: '0 4px 14px #0003',
    fontSize: '0.875rem',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    width: 'min(340px, 90vw)',
    maxHeight: '14em',
    borderRadius: '7px',
    fontFamily: 'inherit',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '7px 10px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--brand)', color: 'var(--on-brand)' },
  '.cm-completionLabel': { fontFamily: 'var(--code)' },
  // Help goes within the chosen row, since a phone has no room for it beside the list.
  '.cm-completionDetail': { display: 'none', margin: '2px 0 0', fontStyle: 'normal', whiteSpace: 'normal' },
  '[aria-selected] .cm-completionDetail': { display: 'block' },
  '.help, .cm-diagnostic': { maxWidth: '300px', padding: '6px 10px' },
});

export const editing: Extension = [
  [lineNumbers(), history(), colours, theme, factHelp, EditorView.lineWrapping],
  placeholder('doubles = 100 if double'),
  EditorView.contentAttributes.of({ 'aria-label': 'Playbook' }),
  autocompletion({ override: [complete], icons: false }),
  keymap.of([...defaultKeymap, ...historyKeymap]),
];

/** These go ahead of the keys that completion brings. Tab leaves the editor, unless a word is on offer. */
export function editorKeys(onRun: () => void): Extension {
  const run = (): boolean => (onRun(), true);
  const keys = [
    { key: 'Enter', run: acceptUnlessTyped },
    { key: 'Tab', run: acceptUnlessTyped },
    { key: 'Mod-Enter', run },
  ];
  return Prec.highest(keymap.of(keys));
}

/** Marks the word at the mistake's column or, where the line ends too soon, its last. */
export function diagnosticOf({ row, column, message }: Mistake, doc: Text): Diagnostic {
  const line = doc.line(Math.min(row, doc.lines));
  const code = line.text.split('#', 1)[0].trimEnd();
  const start = column > code.length ? code.lastIndexOf(' ') + 1 : column - 1;
  const length = /^(\w+|\S*)/.exec(code.slice(start))![0].length;
  return { from: line.from + start, to: line.from + start + length, severity: 'error', message };
}
