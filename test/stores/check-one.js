// Runs checkStore on one SQLite driver, in whichever runtime has that.
import { checkStore } from 'spillway/store';
import { DRIVERS } from './drivers.js';

const [driver, file] = process.argv.slice(2);
console.log((await checkStore(async () => (await DRIVERS[driver](file)).store)).join('\n'));
