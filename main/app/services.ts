// The services at the bottom of `app`. A use case declares the ones that it needs as its first parameter.
import type { Store } from '../store/store.ts';
import type { Workers } from '../workers/workers.ts';

export interface StoreService {
  store: Store;
}

export interface WorkersService {
  workers: Workers;
}
