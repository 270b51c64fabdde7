import { setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { useAnswer } from '../common/use-answer.js';
import type { Dialect } from './dialects.js';
import { diagnosticOf, editing } from './editing.js';
import type { Mistake } from './engine/check.js';
import { desk } from './run.js';

/** A word is not called a mistake until the typing has paused for this many ms. */
const PAUSE = 400;

interface Props {
  readonly dialect: Dialect;
  readonly text: string;
  onChange(text: string): void;
  onRun(): void;
}

export function Editor(props: Props): JSX.Element {
  const { dialect, text } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      const isTyped = !transactions.some((each) => each.annotation(Transaction.remote));
      if (docChanged && isTyped) latest.current.onChange(state.doc.toString());
    });
    view.current = new EditorView({
      doc: text,
      extensions: [editing(dialect, () => latest.current.onRun()), listener],
      // In a shadow root CodeMirror needs no style element, which the server's policy would refuse.
      parent: host.current!.attachShadow({ mode: 'open' }),
    });
    return () => view.current!.destroy();
  }, []);

  // Another tab, or another preset, may have changed it.
  useLayoutEffect(() => {
    const { state } = view.current!;
    if (!state.doc.eq(state.toText(text)))
      view.current!.dispatch({
        changes: { from: 0, to: state.doc.length, insert: text },
        annotations: Transaction.remote.of(true),
      });
  }, [text]);

  async function check(): Promise<Mistake[] | undefined> {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    return latest.current.text === text ? desk.call(dialect.check, text) : undefined;
  }
  const { value: mistakes, latest: listed } = useAnswer(check, [text]);
  useEffect(() => {
    const { state } = view.current!;
    const marks = mistakes?.map((mistake) => diagnosticOf(mistake, state.doc));
    if (marks) view.current!.dispatch(setDiagnostics(state, marks));
  }, [mistakes]);

  function goTo(mistake: Mistake): void {
    const { from, to } = diagnosticOf(mistake, view.current!.state.doc);
    view.current!.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current!.focus();
  }

  return (
    <>
      <div class="editor" ref={host} />
      <div class="mistakes" role="status" aria-label="Mistakes">
        {listed?.length === 0 && text.trim() !== '' && <p class="aside">No mistakes.</p>}
        {listed?.map((mistake) => (
          <button onClick={() => goTo(mistake)}>
            <b>Line {mistake.row}:</b> {mistake.message}
          </button>
        ))}
      </div>
    </>
  );
}
