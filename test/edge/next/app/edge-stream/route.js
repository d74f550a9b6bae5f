export { stream as GET } from '../../stream.js';

export const runtime = 'edge';
