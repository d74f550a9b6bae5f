import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { caddyLine, combinedLine } from './logs.js';
import { CLI, folderWith, peaksIn, report, run, START, times } from './support.js';

const line = (address = '192.0.2.1', more = {}) => combinedLine({ time: START, address, ...more });
const three = times(3, () => line()).join('\n');

test('every format gives the same client at the same instant', () => {
  const log = [
    '192.0.2.1 - - [14/Mar/2026:12:00:00 +0000] "GET / HTTP/1.0" 200 -',
    '192.0.2.1 ident Jo [x] Do [14/Mar/2026:17:30:00 +0530] "GET / HTTP/1.1" 200 5 "-" "curl"',
    String.raw`192.0.2.1 - "" [14/Mar/2026:04:00:00 -0800] "GET /\"a\\ HTTP/1.1" 200 5 "-" "a \"b\""`,
    String.raw`::ffff:192.0.2.1 - - [14/Mar/2026:12:00:00 +0000] "\x16\x03\x01" 400 0 "-" "-" rt=0.1`,
    caddyLine({ time: START, address: '192.0.2.1' }),
    `{"ts":${START}000000,"request":{"remote_addr":"192.0.2.1:4000"}}`,
    `{"ts":"2026/03/14 12:00:00","request":{"remote_ip":"10.0.0.1","client_ip":"192.0.2.1"}}`,
    '{"time_iso8601":"2026-03-14T21:00:00+09:00","remote_addr":"192.0.2.1"}',
    '{"time_local":"14/Mar/2026:13:00:00 +0100","remote_addr":"192.0.2.1"}',
    `{"msec":"${START / 1000}.000","remote_addr":"192.0.2.1"}`,
  ];
  const at = new Date(START).toISOString();
  expect(report({ log }, 'log')).toMatchObject({ requests: 10, clients: 1, from: at, to: at, notes: [] });
});

test.each([
  ['CRLF', `${three.replaceAll('\n', '\r\n')}\r\n`],
  ['a byte order mark', `\uFEFF${three}`],
  ['blank lines', `\n${three}\n\n`],
  ['gzip', gzipSync(three)],
  ['gzip files that were joined', Buffer.concat(times(3, () => gzipSync(`${line()}\n`)))],
])('%s, in a file and on stdin', (_, content) => {
  const expected = { requests: 3, clients: 1, unreadable: 0, limits: [{ refused: 1, clientsRefused: 1 }] };
  expect(report({ log: content, empty: '' }, 'log empty --limit 2/minute')).toMatchObject(expected);
  expect(report({}, '--limit 2/1m', { input: content })).toMatchObject(expected);
});

test('lines that cannot be read are counted, and the first is shown as text', () => {
  const junk = [
    `\x1b]0;title\x07\0${'x'.repeat(5e6)}`,
    `192.0.2.1 - - [14/Mar/2026:12:00:00 +0000] "${'\\"'.repeat(400_000)}`,
    line().replace('Mar', 'Xyz'),
    `example.com:80 ${line()}`,
    '{"ts":1773489600,"request":{"remote_ip"',
    caddyLine({ time: START, address: '192.0.2.1' }).replace('log.access', 'log.error'),
  ];
  const log = [line(), ...junk, line('192.0.2.1', { target: `/${'a'.repeat(500_000)}` })];
  const { stdout } = run({ log }, 'log');
  expect(stdout).toMatch(/^2 requests from 1 client/);
  expect(stdout).toContain(
    String.raw`6 lines could not be read. The first is log:2: \u{1b}]0;title\u{7}\u{0}xxx`,
  );
  expect(stdout.length).toBeLessThan(1000);
});

test.each([
  ['missing', /cannot read missing: there is no such file/],
  ['.', /cannot read \.: it is a directory/],
  ['good cut.gz', /cannot read cut\.gz: its gzip data is cut short/],
  ['damaged.gz', /cannot read damaged\.gz: its gzip data is damaged/],
  ['good junk', /no line of junk can be read.*common and combined formats, and JSON lines.*\nLine 1 is: /],
  ['empty', /the logs are empty.*common and combined/],
  ['', /the logs are empty/],
  ['good --limit 60', /a limit and a window, such as 100\/1m/],
  ['good --limit 60/5', /window of --limit must be text with a unit/],
  ['good --algorithm token-bucket', /--algorithm needs a --limit/],
  ['good --key x-api-key', /no line has a value for --key x-api-key/],
  ['good --trust-proxy many', /trustProxy must be a number of proxies/],
  ['good --config good', /^good:1: /],
])('replay %s is an error that names its cause', (args, message) => {
  const files = {
    good: three,
    empty: '',
    junk: Buffer.from(times(5000, (i) => (i * 151 + 27) % 256)),
    'cut.gz': gzipSync(three).subarray(0, -20),
    'damaged.gz': gzipSync(three).fill(255, 12, 30),
  };
  const { status, stdout, stderr } = run(files, args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/[^\P{Cc}\n]|\n +at /u);
});

test('a file with no line breaks is not held whole', () => {
  const { status, stderr } = run({ zeros: gzipSync(Buffer.alloc(101e6), { level: 1 }) }, 'zeros');
  expect([status, stderr]).toEqual([2, 'spillway: cannot read zeros: it has a line of over 100 MB\n']);
});

describe('a client', () => {
  const forwarded = (chain) => `${line('10.0.0.1')} "${chain}"`;
  const log = ['6.6.6.1, 192.0.2.7, 10.0.0.2', '6.6.6.2, 192.0.2.7, 10.0.0.2', '-', 'forged'].map(forwarded);

  test.each([
    ['', { '10.0.0.1': 4 }],
    ['--key X-Forwarded-For', { '10.0.0.1': 2, '10.0.0.2': 2 }],
    ['--key $http_x_forwarded_for --trust-proxy 2', { '10.0.0.1': 2, '192.0.2.7': 2 }],
    ['--trust-proxy 10.0.0.0/8', { '10.0.0.1': 2, '192.0.2.7': 2 }],
  ])('is read from the right of X-Forwarded-For, with "%s"', (flags, expected) => {
    expect(peaksIn(report({ log }, `log ${flags}`))).toEqual(expected);
  });

  test('on IPv6 is a subnet', () => {
    const log = ['2001:db8:0:1::1', '2001:DB8:0:2::2'].map((address) => line(address));
    expect(peaksIn(report({ log }, 'log'))).toEqual({ '2001:db8::/56': 2 });
    expect(report({ log }, 'log --ipv6-subnet 64').clients).toBe(2);
  });

  test('may be any field, which is shown as text and shortened if it may be a secret', () => {
    const secret = 'sk_live_0123456789abcdef';
    const users = ['\x1b[2J\x9b', secret, undefined];
    const log = users.map((id) => JSON.stringify({ ts: START, remote_addr: '192.0.2.1', user: { id } }));
    const { stdout } = run({ log }, 'log --key user.id --limit 0/1m');
    expect(stdout).toContain(String.raw`\u{1b}[2J\u{9b}`);
    expect(stdout).toContain('1 request had no user.id');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(stdout).not.toContain(secret);
    expect(peaksIn(report({ log }, 'log --key user.id --full-keys'))).toHaveProperty(secret);
  });
});

test('with no limit it draws the peaks, and suggests limits that refuse as it says', () => {
  const log = [...times(200, (i) => line(`10.0.0.${i}`)), ...times(7, () => line())];
  const { stdout } = run({ log }, 'log');
  expect(stdout).toMatch(/\n +1 +200 +1 +█{30}\n(?:.* 0 +1\n){2} +6-10 +1 +0 +█\n/);
  const { limits } = report({ log }, `log ${stdout.match(/--limit \w+\/\w+/g).join(' ')}`);
  expect(limits).toMatchObject([
    { name: '2/1m', refused: 5, top: [{ client: '192.0.2.1' }] },
    { name: '10/1m', refused: 0 },
  ]);
});

test('a terminal gets a progress bar, on stderr', () => {
  const command = `'${process.execPath}' '${CLI}' replay log > /dev/null`;
  const options = { cwd: folderWith({ log: three }), encoding: 'utf8' } as const;
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], options);
  expect(stdout).toBe(`\r\x1b[K${'█'.repeat(24)} 100%  3 requests\r\x1b[K`);
});
