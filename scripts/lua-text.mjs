// Spells the inliner's operators and variables. The script is part of a Worker's bundle, so it should gzip well.

/** Each operator's spelling, and how tightly Lua binds it. */
const OPERATORS = {
  Or: [' or ', 1],
  And: [' and ', 2],
  Equality: ['==', 3],
  Inequality: ['~=', 3],
  LessThan: ['<', 3],
  LessEqual: ['<=', 3],
  GreaterThan: ['>', 3],
  GreaterEqual: ['>=', 3],
  Concat: [' .. ', 4],
  Addition: ['+', 5],
  Subtraction: ['-', 5],
  Multiplication: ['*', 6],
  Division: ['/', 6],
  Modulo: ['%', 6],
  Negation: [' -', 7],
  Length: ['#', 7],
  Not: ['not ', 7],
  Power: ['^', 8],
};
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

const isWhole = ({ text }) => /^\d+$/.test(text);

function operand({ text, rank = Infinity }, leastRank) {
  if (text === undefined) throw new Error('a record or a function cannot be an operand');
  return rank < leastRank ? `(${text})` : text;
}

export function unary(operator, value) {
  const [spelling, rank] = OPERATORS[operator];
  return { text: spelling + operand(value, rank), rank, isStable: isWhole(value) };
}

export function binary(operator, left, right) {
  // Counting from 1 adds a 1 to every index, often after another number.
  if (operator === 'Addition' && isWhole(right)) {
    const plus = ({ text }) => ({ text: `${Number(text) + Number(right.text)}`, isStable: true });
    if (isWhole(left)) return plus(left);
    if (left.operator === operator && isWhole(left.right))
      return binary(operator, left.left, plus(left.right));
  }
  const [spelling, rank] = OPERATORS[operator];
  const leftRank = operator === 'Concat' || operator === 'Power' ? rank + 1 : rank;
  return { text: operand(left, leftRank) + spelling + operand(right, rank + 1), rank, operator, left, right };
}

const namesBySite = new Map();
let named = 0;

/** A name that is not `live`. A site gets the same one wherever it is inlined, so that gzip sees the repeat. */
export function nameFor(site, live) {
  const names = namesBySite.get(site) ?? [];
  namesBySite.set(site, names);
  if (names.every((name) => live.includes(name))) {
    names.push(LETTERS[named % LETTERS.length] + (Math.floor(named / LETTERS.length) || ''));
    named++;
  }
  return names.find((name) => !live.includes(name));
}
