// For the spillway command. None of this is a promise to users.
export { clusterPartitioning } from './cluster';
export { readControl } from './controls';
export { DEFAULT_PREFIX, KeyLayout, readPrefix } from './keys';
export { isPartitionCount, readPartitions } from './partitions';
