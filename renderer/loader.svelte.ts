import { describeError } from './errors.ts';

/** An asynchronously fetched value. The previous `value` is retained during a reload. */
export class Loader<Value> {
  value = $state.raw<Value>();
  errorMessage = $state<string>();
  readonly #fetch: () => Promise<Value>;
  #latestRequestId = 0;

  constructor(fetch: () => Promise<Value>) {
    this.#fetch = fetch;
  }

  /** Discards the response if a newer request has started. */
  readonly load = async (): Promise<void> => {
    const requestId = ++this.#latestRequestId;
    try {
      const value = await this.#fetch();
      if (requestId === this.#latestRequestId) [this.value, this.errorMessage] = [value, undefined];
    } catch (error) {
      if (requestId === this.#latestRequestId) this.errorMessage = describeError(error);
    }
  };
}
