/** Racing one long-lived promise would keep every result alive, so each wait has a listener of its own. */
export function unlessAborted<Result>(result: Promise<Result>, signal?: AbortSignal): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(undefined);
    if (signal?.aborted) return abort();
    signal?.addEventListener('abort', abort);
    result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
