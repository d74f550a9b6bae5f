import { redirect } from 'next/navigation';
import { limitFailures } from '../../failures.js';

export const GET = limitFailures(() => redirect('/a;b;404;'));
