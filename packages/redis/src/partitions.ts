// This is apart from cluster.ts, whose imports would be bundled into one file with the slot hash.

import { invalid } from '@spillway/core/internal';

const MOST_PARTITIONS = 1024;

export function isPartitionCount(count: number): boolean {
  return Number.isInteger(count) && count >= 1 && count <= MOST_PARTITIONS;
}

export function readPartitions(option: string, partitions: number | undefined): number | undefined {
  if (partitions === undefined || isPartitionCount(partitions)) return partitions;
  throw invalid(option, `a whole number from 1 to ${MOST_PARTITIONS}`, partitions);
}
