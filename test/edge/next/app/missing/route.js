import { notFound } from 'next/navigation';
import { limitFailures } from '../../failures.js';

export const GET = limitFailures(() => notFound());
