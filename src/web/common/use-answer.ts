import { useEffect, useState } from 'preact/hooks';
import { messageOf } from './words.js';

interface Answer<Value> {
  readonly value?: Value;
  readonly error?: string;
  /** The last value that came, though it may answer an earlier question. */
  readonly latest?: Value;
}

/** Asks again whenever one of `inputs` changes. Until the new answer comes there is neither a value nor an error. */
export function useAnswer<Value>(ask: () => Promise<Value> | undefined, inputs: readonly unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { inputs?: readonly unknown[] }>({});
  useEffect(() => {
    let wanted = true;
    ask()?.then(
      (value) => wanted && setAnswer({ inputs, value, latest: value }),
      (error: unknown) => wanted && setAnswer(({ latest }) => ({ inputs, error: messageOf(error), latest })),
    );
    return () => void (wanted = false);
  }, inputs);
  return answer.inputs?.every((input, index) => input === inputs[index]) ? answer : { latest: answer.latest };
}
