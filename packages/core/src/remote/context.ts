import type { SharedStore } from '../store/contract';
import type { Control } from '../store/controls';
import type { Host } from '../support/host';
import type { AliasClaims } from './alias-claims';
import type { Backlog } from './backlog';
import type { Job } from './job';

/** The client of a shared store, as its parts know it. */
export interface StoreContext {
  readonly store: SharedStore;
  readonly host: Host;
  /** The longest timeout of any limiter on the store. */
  readonly timeoutMs: number;
  /** Whether any partition's breaker is open. */
  readonly isDown: boolean;
  /** The operations in flight. */
  inFlight: number;
  readonly backlog: Backlog;
  readonly claims: AliasClaims;
  submit(job: Job, timeoutMs: number): void;
  onBreakerChange(isOpen: boolean): void;
  /** Another instance has lifted a control. */
  onLifted(control: Control): void;
  logError(message: string): void;
}
