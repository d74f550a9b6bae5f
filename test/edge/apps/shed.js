import { rateLimit } from 'spillway/fetch';

try {
  rateLimit({ shed: true });
  console.log('built');
} catch (error) {
  console.log(error.message);
}
