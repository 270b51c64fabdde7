/** What a strategy's `hook` returned, unless it is a promise. Play never waits, so that work, or its failure, would be lost. */
export function atOnce<Value>(hook: string, returned: Value): Value {
  if (typeof (returned as PromiseLike<unknown> | undefined)?.then !== 'function') return returned;
  Promise.resolve(returned).catch(() => {}); // the error below stands for its own
  throw new TypeError(
    `${hook} returned a promise, but must finish at once. Remove async, and await only at the top of the file`,
  );
}
