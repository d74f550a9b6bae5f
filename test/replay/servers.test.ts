// Logs that nginx and Caddy write themselves.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { send } from '../support/gateway.js';
import { freePort, start, until } from '../support/processes.js';
import { folderWith, peaksIn, report } from './support.js';

const COMMON = '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent';
const json = (...names) => `escape=json '{${names.map((name) => `"${name}":"$${name}"`)}}'`;
const NGINX_FORMATS = {
  common: `'${COMMON}'`,
  main: `'${COMMON} "$http_referer" "$http_user_agent" "$http_x_forwarded_for"'`,
  iso: json('time_iso8601', 'remote_addr', 'request', 'http_user_agent', 'http_x_forwarded_for'),
  msec: json(
    'msec',
    'remote_addr',
    'request_method',
    'request_uri',
    'http_user_agent',
    'http_x_forwarded_for',
  ),
};
const AGENT = 'a "b" \\';
const RULES = 'rules: [{ name: login, match: { method: POST, path: /login }, limit: 1, window: 1h }]';

function nginx(cwd, port) {
  const temps = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((it) => `${it}_temp_path ${cwd};`);
  const logs = Object.entries(NGINX_FORMATS).map(
    ([name, format]) => `log_format ${name} ${format}; access_log ${name} ${name};`,
  );
  writeFileSync(
    join(cwd, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {}
    http { ${[...temps, ...logs].join('\n')} access_log combined; server { listen 127.0.0.1:${port}; return 204; } }`,
  );
  return start('nginx', ['-p', cwd, '-e', 'stderr', '-c', 'nginx.conf'], {
    env: { ...process.env, TZ: 'KST-9' },
  });
}

function caddy(cwd, port) {
  const site = `:${port} {\nbind 127.0.0.1\nlog {\noutput file caddy\n}\nrespond 204\n}`;
  writeFileSync(join(cwd, 'Caddyfile'), `{\nadmin off\n}\n${site}`);
  const env = { ...process.env, XDG_CONFIG_HOME: join(cwd, 'home'), XDG_DATA_HOME: join(cwd, 'home') };
  return start('caddy', ['run', '--config', 'Caddyfile'], { cwd, env });
}

test.each([
  ['nginx', nginx, ['common', 'combined'], ['main', 'iso', 'msec']],
  ['Caddy', caddy, [], ['caddy']],
])('%s', async (name, launch, plainLogs, logsWithHeaders) => {
  const [cwd, port, startedAt] = [folderWith({}), await freePort(), Date.now()];
  const server = launch(cwd, port);
  onTestFinished(() => server.stop());
  await until(`${name} to start`, () => send(port, '/'));
  for (let i = 0; i < 4; i++) {
    const headers = { 'user-agent': AGENT, 'x-forwarded-for': `6.6.6.${i}, 2001:db8::${i}` };
    await send(port, '/login?q="x"', {
      method: 'POST',
      localAddress: '127.0.0.2',
      auth: 'a "b [c]:d',
      headers,
    });
  }

  for (const file of [...plainLogs, ...logsWithHeaders]) {
    const read = () => readFileSync(join(cwd, file), 'utf8');
    await until(`five lines in ${file}`, () => read().split('\n').length > 5);
    const files = { log: read(), rules: RULES };
    const replayed = report(files, 'log --limit 2/1h --config rules');
    expect(replayed, file).toMatchObject({
      requests: 5,
      clients: 2,
      notes: [],
      limits: [{ refused: 2 }, { requests: 4, refused: 3, top: [{ client: '127.0.0.2' }] }],
    });
    expect(Math.abs(Date.parse(replayed.from) - startedAt), file).toBeLessThan(60_000);
    if (plainLogs.includes(file)) continue;
    expect(peaksIn(report(files, 'log --key x-forwarded-for')), file).toEqual({
      '2001:db8::/56': 4,
      '127.0.0.1': 1,
    });
    expect(peaksIn(report(files, 'log --key user-agent')), file).toEqual({ [AGENT]: 4, '127.0.0.1': 1 });
  }
});
