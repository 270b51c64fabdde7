import { messageOf } from '../../core/text/errors.js';

/** What a program did wrong. `what` completes a sentence that begins with its name. */
export interface Failure {
  readonly what: string;
  readonly detail: string;
}

/** Something that the system has run out of. */
interface Shortage {
  /** As Node or a shell reports it. */
  readonly signs: RegExp;
  readonly advice: string;
}

export const SHORTAGES: readonly Shortage[] = [
  {
    signs: /\bENFILE\b|too many open files in system/i,
    advice: 'The system has too many files open. Close other programs, or use fewer --workers.',
  },
  {
    signs: /\bEMFILE\b|too many open files/i,
    advice: 'The limit on open files has been reached. Raise it, as with ulimit -n 4096, or use fewer --workers.',
  },
  {
    signs: /\bENOMEM\b|cannot allocate memory/i,
    advice: 'There is not enough memory for another process. Free some, or use fewer --workers.',
  },
  {
    signs: /\bEAGAIN\b|(cannot|can't) fork|fork failed|fork: (retry|resource)/i,
    advice:
      "The limit on processes and threads has been reached. Raise it (ulimit -u, or a container's limit), or use fewer --workers.",
  },
  {
    signs: /\bE2BIG\b/,
    advice: 'The command and the environment are too long for the system. Put the command in a script.',
  },
];

export function shortageIn(error: unknown): Shortage | undefined {
  const text = messageOf(error);
  return SHORTAGES.find(({ signs }) => signs.test(text));
}

export function unstarted({ advice }: Pick<Shortage, 'advice'>): Failure {
  return { what: 'could not be started', detail: advice };
}

/** `otherwise` explains an error that is no shortage. */
export function startFailure(error: unknown, otherwise = messageOf(error)): Failure {
  return unstarted(shortageIn(error) ?? { advice: otherwise });
}
