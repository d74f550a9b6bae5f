// For Spillway's other packages. None of this is a promise to users.

export { ALGORITHM_NAMES } from './algorithms/apply';
export type { Operation, Outcome, Rule } from './algorithms/types';
export type { AddressSource, Trust } from './http/client-address';
export { Gate, VERDICT } from './http/gate';
export { finishWith } from './http/node-response';
export type { MiddlewareOptions } from './http/options';
export { PROBLEM_JSON, type Verdict } from './http/verdict';
export { DEFAULT_IPV6_SUBNET, parseAddress, storedKey } from './limiter/keys';
export type { CommonOptions } from './limiter/options';
export { METRICS } from './stats/meter';
export type { Description, Summary } from './stats/publisher';
export { HALF_LIFE_MS } from './stats/recorder';
export type { Batch, Place, Presence, SharedStore } from './store/contract';
export { checkOptions, durationMs, invalid, OptionError, optionalFunction } from './support/checks';
export { onWorkers } from './support/host';
export { andThen, type Maybe } from './support/maybe';
