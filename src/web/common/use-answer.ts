import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from './words.js';

interface Answer<Value> {
  readonly value?: Value;
  readonly error?: string;
  /** The last value that came, though it may answer an earlier question. */
  readonly latest?: Value;
}

/** Asks again whenever one of `inputs` changes. Until the new answer comes there is neither a value nor an error. */
export function useAnswer<Value>(ask: () => Promise<Value> | undefined, inputs: readonly unknown[]): Answer<Value> {
  // Inputs that come back make a new question, so that its answer does not come twice.
  const question = useMemo(() => ({}), inputs);
  const [answer, setAnswer] = useState<Answer<Value> & { question?: object }>({});
  useEffect(() => {
    let wanted = true;
    ask()?.then(
      (value) => wanted && setAnswer({ question, value, latest: value }),
      (error: unknown) => wanted && setAnswer(({ latest }) => ({ question, error: messageOf(error), latest })),
    );
    return () => void (wanted = false);
  }, [question]);
  return answer.question === question ? answer : { latest: answer.latest };
}
