export type { Backend, Edit, Range, Reading } from './backend';
export { checkStore } from './check/check-store';
export { type ConnectOptions, connectStore, type Send, serveStore } from './remote';
export { createStore, type StoreOptions } from './store';
