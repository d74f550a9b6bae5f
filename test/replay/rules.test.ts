import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startGateway } from '../support/gateway.js';
import { caddyLine, combinedLine } from './logs.js';
import { folderWith, report, START, times } from './support.js';

const RULES = `
trustProxy: 2
ipv6Subnet: 64
allow: 192.0.2.1
deny: 192.0.2.2
rules:
  - { name: login, match: { method: POST, path: /login }, limit: 3, window: 1h, ban: 1h }
  - { name: api, match: { path: /api/* }, key: "header:x-api-key", limit: 20, window: 1h, cost: 2 }
  - { name: café, match: { method: GET, path: /café }, limit: 2, window: 1h }
  - { name: trial, shadow: true, limit: 5, window: 1h }
  - name: site
    limits:
      own: { limit: 25, window: 1h }
      shared: { limit: 110, window: 1h, key: all }
`;

test('each rule refuses what it does in a live gateway', async () => {
  const lines = [
    'POST /login',
    'POST /a/../LOGIN/',
    'GET /login',
    'GET /api/a?b',
    'PUT /api',
    'HEAD /caf%C3%A9',
    'GET /',
  ];
  const clients = [
    '192.0.2.1',
    '192.0.2.2',
    '192.0.2.3',
    '192.0.2.4',
    '2001:db8::1',
    '2001:db8::2',
    '2001:db8:0:1::1',
    '::ffff:192.0.2.3',
    '192.0.2.5',
  ];
  const gateway = await startGateway(RULES);
  onTestFinished(() => gateway.stop());
  const log = [];
  let denied = 0;
  for (let i = 0; i < 400; i++) {
    const [line, chain] = [lines[i % lines.length], `6.6.6.${i % 200}, ${clients[i % clients.length]}`];
    const [method, target] = line.split(' ');
    const key = i % 5 === 0 ? undefined : `key-${i % 2}`;
    const { status } = await gateway.ask(line, {
      from: `${chain}, 10.0.0.1`,
      headers: key && { 'x-api-key': key },
    });
    if (status === 403) denied++;
    const headers = { 'X-Forwarded-For': [chain], 'X-Api-Key': key && [key] };
    log.push(caddyLine({ time: START + i, address: '10.0.0.1', method, target, headers }));
  }

  const { limits, clients: counted, notes } = report({ log, rules: RULES }, 'log --config rules');
  expect(limits).toHaveLength(5);
  for (const { name, refused } of limits) {
    const decisions = await gateway.decisions(name);
    expect(refused, name).toBe(name === 'trial' ? decisions.would_refuse : decisions.refused);
    expect(refused, name).toBeGreaterThan(0);
  }
  expect(counted).toBe(7);
  expect(limits[1].top[0].client).toMatch(/^key-/);
  expect(notes).toContainEqual(expect.stringContaining(`${denied} requests would have got a 403`));
});

test("bans and calendar periods end on the log's clock", () => {
  const rules = `rules:
  - { name: ban, match: { path: /ban }, limit: 1, window: 1m, ban: 1h }
  - { name: day, match: { path: /day }, limit: 1, period: day, timeZone: Asia/Seoul }`;
  const at = (target) => (minutes) =>
    combinedLine({ time: START + minutes * 60_000, address: '192.0.2.1', target });
  // Midnight in Seoul is 180 minutes in.
  const log = [...[0, 0, 30, 61].map(at('/ban')), ...[0, 179, 180].map(at('/day'))];
  expect(report({ log, rules }, 'log -c rules').limits).toMatchObject([
    { requests: 4, refused: 2 },
    { requests: 3, refused: 1, top: [{ firstAt: '2026-03-14T14:59:00.000Z' }] },
  ]);
});

test("it leaves the file's store alone, and says what a log cannot tell", () => {
  const folder = folderWith({});
  const rules = `sqlite: ${join(folder, 'limits.db')}
rules:
  - { name: api, key: "header:x-api-key", limit: 2, window: 1s, maxWait: 5s, strategy: split }`;
  const log = [
    ...times(3, () => combinedLine({ time: START, address: '192.0.2.1' })),
    combinedLine({ time: START, address: '192.0.2.1', target: `/${'a'.repeat(9000)}` }),
    '192.0.2.1 - - [14/Mar/2026:12:00:00 +0000] "" 400 0',
  ];
  const { limits, notes } = report({ log, rules }, 'log -c rules');
  expect(limits).toMatchObject([{ name: 'api', requests: 4, refused: 2, clientsRefused: 1 }]);
  expect(notes).toEqual(
    [
      'whole seconds only',
      'no x-api-key header for 4 of its 4 requests',
      'Rule api: maxWait is not replayed',
      'Rule api: replayed as exact',
      '1 request had no method and path',
      '1 request would have got a 400',
    ].map((text) => expect.stringContaining(text)),
  );
  expect(readdirSync(folder)).toEqual([]);
});
