/** Asks again every `everyMs` while earlier requests still wait. The first of them to settle decides. */
export function hedge<T>(request: () => Promise<T>, everyMs: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<T>((resolve, reject) => {
    const ask = (): void => void request().then(resolve, reject);
    timer = setInterval(ask, everyMs);
    ask();
  }).finally(() => clearInterval(timer));
}
