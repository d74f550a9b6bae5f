export { nodeRedisStore, redisStore, upstashStore } from './clients';
export type { RedisStoreOptions } from './store';
