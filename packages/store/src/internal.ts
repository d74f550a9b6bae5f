// For the spillway command. None of this is a promise to users.
export { Inspector } from './inspect';
