export { stream as GET } from '../../stream.js';
