// One server of a fleet, around a module that exports `logins`: node login-server.js <the module's URL>
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';

const { logins } = await import(process.argv[2]);
const warnings = [];
console.warn = (warning) => warnings.push(warning);

const server = express()
  .set('trust proxy', 1)
  .post('/', express.json(), logins, async ({ body }, res) => {
    // An operator's block, timed to land between the decision and the response.
    if (body.block) await logins.limiter.block(body.block, '1h');
    // Long enough for every login of a burst to be decided.
    if (body.slow) await sleep(300);
    res.sendStatus(body.password === 'right' ? 200 : 401);
  })
  .listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('message', async (message) => {
  // A peek goes to the store after what was queued before it.
  if (message === 'flush') await logins.limiter.peek('nobody');
  process.send(warnings);
});
process.on('disconnect', () => process.exit());
