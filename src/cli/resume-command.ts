import { withoutPassword } from '../node/queue/url.js';
import { commandLine, optionWords } from '../output/command-words.js';

function wordsOf(name: string, value: unknown): string[] {
  if (typeof value === 'boolean') return [value ? `--${name}` : `--no-${name}`];
  return optionWords(name, name === 'queue' ? withoutPassword(String(value)) : String(value));
}

/** The command as it was typed, with --resume. `words` begin with its name. */
export function resumeCommand([command, ...words]: readonly string[], options: Record<string, unknown>): string {
  const spelt = Object.entries({ ...options, resume: true }).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => wordsOf(name, each)),
  );
  const looksLikeOption = words.some((word) => word.startsWith('-'));
  return commandLine([command, ...(looksLikeOption ? [...spelt, '--', ...words] : [...words, ...spelt])]);
}
