import { Redis } from 'ioredis';
import { createHttpLimiter } from 'spillway/http';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { openDashboard, startBrowser } from '../observe/browser.js';
import { spillway, stopAfterwards, topWhen } from '../observe/support.js';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';

test('an instance that sheds all its requests shows in the metrics, top and the dashboard', async () => {
  const redis = stopAfterwards(await startRedis());
  const client = new Redis(redis.url);
  const metrics = {};
  const instrument = (name) => ({ addCallback: (read) => (metrics[name] = read), removeCallback() {} });
  const meter = { createObservableCounter: instrument, createObservableGauge: instrument };
  const http = createHttpLimiter({ name: 'api', store: redisStore(client), meter, shed: { maxInFlight: 1 } });
  const check = () => http.check({ headers: {}, socket: { remoteAddress: '192.0.2.1' } });
  await check();
  const timer = setInterval(check, 10);
  onTestFinished(() => clearInterval(timer) ?? http.limiter.close().then(() => client.disconnect()));

  const args = ['--redis', redis.url];
  const { totals, instances } = await topWhen(
    'shedding',
    args,
    ({ perSecond }) => perSecond.shed > 0 && perSecond.allowed === 0,
  );
  expect([totals.allowed, totals.refused, instances[0].state]).toEqual([1, 0, 'busy']);
  const { stdout } = await spillway(['top', ...args]);
  expect(stdout).toMatch(/^Shed +\d.*1 instance overloaded.*^api .* shed \d/ms);
  const observed = [];
  metrics['spillway.shed']({ observe: (...sample) => observed.push(sample) });
  expect(observed).toEqual([[http.limiter.stats().shed, { limiter: 'api' }]]);

  const browser = await startBrowser();
  onTestFinished(() => browser.close());
  const { page, status } = stopAfterwards(await openDashboard(browser, args));
  await status('Needs a look');
  expect(await page.innerText('#figures')).toMatch(/Shed a second\s+[1-9]/i);
  expect(await page.innerText('#limiters')).toMatch(/shed [1-9]/);
  await until('the chart', async () => /Shed\s*[1-9]/.test(await page.innerText('#decisions')));
});
