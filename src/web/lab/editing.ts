// What CodeMirror knows of playbooks and bonuses: their colours, their words and their mistakes.
import { acceptCompletion, autocompletion, closeCompletion, selectedCompletion } from '@codemirror/autocomplete';
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import type { Diagnostic } from '@codemirror/lint';
import { Prec, type Extension, type Text } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip, keymap, lineNumbers, MatchDecorator } from '@codemirror/view';
import { placeholder, ViewPlugin, type Tooltip, type ViewUpdate } from '@codemirror/view';
import type { Dialect } from './dialects.js';
import type { Mistake } from './engine/check.js';

function complete(
  { state, pos, explicit, view }: CompletionContext,
  { wordsAfter, facts }: Dialect,
): CompletionResult | null {
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const typed = /\w*$/.exec(before.slice(-40))![0];
  const words = wordsAfter(before.slice(0, before.length - typed.length));
  const isWanted = explicit || typed !== '' || /\b(base|on|if|times|and|or|not) $/.test(before);
  // Words come a moment after the typing, by when the focus may have left.
  if (!view?.hasFocus || !words || !isWanted || /^\d/.test(typed)) return null;
  // Short names come first, since the long ones are built of them.
  const boostOf = (word: string): number => (facts.has(word) ? -word.split('_').length : 0);
  const options = [...words].map(([label, detail]) => ({ label, detail, boost: boostOf(label) }));
  return { from: pos - typed.length, options, validFor: /^\w*$/ };
}

/** A word that is typed in full needs no completing, so Enter starts a line. */
function acceptUnlessTyped(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const word = view.state.wordAt(head);
  const isTyped = word && selectedCompletion(view.state)?.label === view.state.sliceDoc(word.from, head);
  if (isTyped) closeCompletion(view);
  return !isTyped && acceptCompletion(view);
}

function factHelp({ state }: EditorView, pos: number, { facts }: Dialect): Tooltip | null {
  const word = state.wordAt(pos);
  const help = word && facts.get(state.sliceDoc(word.from, word.to));
  if (!help) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'help', textContent: help });
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

/** Typing over coloured text, Chromium would keep the colour in an inline style, which the server's policy refuses. */
const typeOver = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const selection = (view.root as Partial<Document>).getSelection?.();
    if (event.inputType !== 'insertText' || selection?.type !== 'Range') return false;
    const range = selection.getRangeAt(0);
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const [to, insert] = [view.posAtDOM(range.endContainer, range.endOffset), view.state.toText(event.data ?? '')];
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: 'input.type',
    });
    return true;
  },
});

const KINDS = ['comment', 'name', 'keyword', 'number'].map((kind) => Decoration.mark({ class: kind }));

const tokens = new MatchDecorator({
  regexp: /(#.*)|^( *[\w-]+(?= *=))|\b(base|on|for each end|if|times|and|or|not)\b|(-?\b\d+)/g,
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

export function editing(dialect: Dialect, onRun: () => void): Extension {
  // These go ahead of the keys that completion brings. Tab leaves the editor, unless a word is on offer.
  const keys = [
    { key: 'Enter', run: acceptUnlessTyped },
    { key: 'Tab', run: acceptUnlessTyped },
    { key: 'Mod-Enter', run: () => (onRun(), true) },
  ];
  return [
    Prec.highest(keymap.of(keys)),
    [lineNumbers(), history(), colours, typeOver, theme, EditorView.lineWrapping],
    placeholder(`e.g. ${dialect.example}`),
    EditorView.contentAttributes.of({ 'aria-label': dialect.label }),
    hoverTooltip((view, pos) => factHelp(view, pos, dialect)),
    autocompletion({ override: [(context) => complete(context, dialect)], icons: false, interactionDelay: 0 }),
    keymap.of([...defaultKeymap, ...historyKeymap]),
  ];
}

/** Marks the word at the mistake's column or, where the line ends too soon, its last. */
export function diagnosticOf({ row, column, message }: Mistake, doc: Text): Diagnostic {
  const line = doc.line(Math.min(row, doc.lines));
  const code = line.text.split('#', 1)[0].trimEnd();
  const start = column > code.length ? code.lastIndexOf(' ') + 1 : column - 1;
  const length = /^(\w+|\S*)/.exec(code.slice(start))![0].length;
  return { from: line.from + start, to: line.from + start + length, severity: 'error', message };
}
