// For the store on Durable Objects. None of this is a promise to users.
export { SqliteTable } from './table';
