import keySlot from 'cluster-key-slot';
import type { Partitioning } from './keys';

/** It divides evenly among 1, 2, 3, 4, 6 or 12 primaries. Part of the stored format. */
const DEFAULT_PARTITIONS = 12;
const SLOTS = 16_384;

/** For each equal range of slots, the first number that hashes near its middle. */
function evenlySpreadTags(partitions: number): string[] {
  const tags: string[] = new Array(partitions);
  for (let tag = 0, found = 0; found < partitions; tag++) {
    const place = (keySlot(`${tag}`) * partitions) / SLOTS;
    const partition = Math.floor(place);
    if (tags[partition] || Math.abs(place - partition - 0.5) > 0.1) continue;
    tags[partition] = `{${tag}}`;
    found++;
  }
  return tags;
}

/** In a Cluster a script's keys must share a slot, so keys are dealt into partitions, each under one hash tag. */
export function clusterPartitioning(partitions: number = DEFAULT_PARTITIONS): Partitioning {
  return {
    tags: evenlySpreadTags(partitions),
    // Braces in a user's key are only text.
    partitionOf: (key) => keySlot(key.replaceAll('{', '(')) % partitions,
  };
}

export const slotOf: (key: string) => number = keySlot;
