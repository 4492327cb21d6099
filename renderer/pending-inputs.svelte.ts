/** Counts form values that are still loading. Forms disable submission meanwhile, or they would send the previous value. */
export const pendingInputs = $state({ count: 0 });

export function trackPendingInput<Value>(loading: Promise<Value>): Promise<Value> {
  pendingInputs.count++;
  return loading.finally(() => pendingInputs.count--);
}
