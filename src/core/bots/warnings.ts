const said = new Set<string>();

function sayOnce(text: string): void {
  if (!said.has(text)) console.warn(text);
  said.add(text);
}

let listener = sayOnce;

/** Tells the user of a slip in a strategy's code. The same text may come for every seat of every game. */
export function warn(text: string): void {
  listener(text);
}

/** From now on, this thread's warnings go to the set that is returned, and not to the console. */
export function collectWarnings(): ReadonlySet<string> {
  const warnings = new Set<string>();
  listener = (text) => void warnings.add(text);
  return warnings;
}
