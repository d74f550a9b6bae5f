// Turns typescript-to-lua's expressions into those of tree.mjs, or into the values of values.mjs.
// Each function adds to `block` the statements that must run before its result is read.
import tstl from 'typescript-to-lua';
import { assign, literal, local, NIL, not, single, some, string, when } from './tree.mjs';
import { fieldOf, isStatic, Refusal, staticValue } from './values.mjs';

const Kind = tstl.SyntaxKind;
const KEYWORDS = {
  [Kind.NilKeyword]: NIL,
  [Kind.TrueKeyword]: literal('true'),
  [Kind.FalseKeyword]: literal('false'),
};
/** What nearly every hit calls. To keep any other member in a local would cost each script more than it saves. */
const USUAL_MEMBERS = ['math.floor', 'redis.call', 'struct.pack', 'struct.unpack'];

const operatorOf = (node) => Kind[node.operator].replace('Operator', '');

const hasCall = ({ value }) => !isStatic(value) && some(value, ({ kind }) => kind === 'call');

/** Evaluates in order. A value is saved if a later one needs statements, since those might change it. */
export function evaluateAll(block, nodes) {
  const evaluated = nodes.map((node) => ({ value: evaluate(block, node), end: block.body.length }));
  const { length } = block.body;
  for (const [i, it] of [...evaluated.entries()].reverse()) {
    // In `a + f()`, Lua reads a local `a` only after the call.
    const isReadLate = it.value.kind === 'variable' && evaluated.slice(i + 1).some(hasCall);
    if (isStatic(it.value) || it.value.kind === 'literal' || (it.end === length && !isReadLate)) continue;
    const saved = block.variable(it.value.name ?? 'value');
    block.body.splice(it.end, 0, local(saved, it.value));
    it.value = saved;
  }
  return evaluated.map(({ value }) => value);
}

/** The same, for values that must exist at run time. */
export function expressions(block, nodes) {
  return evaluateAll(block, nodes).map((value) => block.atRunTime(value));
}

function binary(block, node) {
  const operator = operatorOf(node);
  if (operator !== 'And' && operator !== 'Or') {
    const [left, right] = expressions(block, [node.left, node.right]);
    return { kind: 'binary', operator, left, right };
  }
  const [left] = expressions(block, [node.left]);
  const rest = block.nested();
  const [right] = expressions(rest, [node.right]);
  if (rest.body.length === 0) return { kind: 'binary', operator, left, right };
  const result = block.save('either', left);
  const branch = when(operator === 'And' ? result : not(result), [...rest.body, assign(result, right)]);
  block.body.push({ ...branch, shortCircuit: operator });
  return result;
}

function table(block, { fields }) {
  if (fields.length > 0 && fields.every(({ key }) => key?.kind === Kind.StringLiteral)) {
    const values = evaluateAll(
      block,
      fields.map(({ value }) => value),
    );
    const entries = fields.map(({ key }, i) => {
      const value = block.hold(key.value, values[i]);
      if (!isStatic(value)) value.isField = true;
      return [key.value, value];
    });
    return staticValue('record', { fields: new Map(entries) });
  }
  const parts = evaluateAll(
    block,
    fields.flatMap(({ key, value }) => (key ? [key, value] : [value])),
  );
  if (parts.length > 0 && parts.every(({ kind }) => kind === 'record'))
    return staticValue('list', { items: parts });
  const next = () => block.atRunTime(parts.shift());
  const pairs = fields.map(({ key }) => [key && next(), next()]);
  return { kind: 'table', keys: pairs.map(([key]) => key), values: pairs.map(([, value]) => value) };
}

export function index(block, table, key) {
  const name = key.string;
  if (table.kind === 'global' && USUAL_MEMBERS.includes(`${table.name}.${name}`))
    return block.library(table, name);
  if (!isStatic(table)) return { kind: 'index', table, key: block.atRunTime(key) };
  if (table.kind === 'list') {
    return staticValue('choice', { index: block.save('index', block.atRunTime(key)), options: table.items });
  }
  if (name === undefined) throw new Refusal("a record's field must be named, not computed");
  return block.use(fieldOf(table, name));
}

function methodCall(block, { prefixExpression, name, params }) {
  const self = block.hold('self', evaluate(block, prefixExpression));
  const method = block.hold(name.text, index(block, self, string(name.text)));
  return block.call(method, [self, ...evaluateAll(block, params)], name.text);
}

export function evaluate(block, node) {
  switch (node.kind) {
    case Kind.NumericLiteral:
      return literal(`${node.value}`);
    case Kind.StringLiteral:
      return string(node.value);
    case Kind.Identifier:
      if (node.text.startsWith('__TS__'))
        throw new Refusal(`${node.text} is a library call that Redis lacks`);
      return block.read(node.text);
    case Kind.ParenthesizedExpression:
      return single(evaluate(block, node.expression));
    case Kind.FunctionExpression:
      return staticValue('closure', { definition: node, names: block.names });
    case Kind.UnaryExpression:
      return { kind: 'unary', operator: operatorOf(node), operand: expressions(block, [node.operand])[0] };
    case Kind.BinaryExpression:
      return binary(block, node);
    case Kind.TableExpression:
      return table(block, node);
    case Kind.TableIndexExpression:
      return index(block, ...evaluateAll(block, [node.table, node.index]));
    case Kind.CallExpression: {
      const [callee, ...args] = evaluateAll(block, [node.expression, ...node.params]);
      return block.call(callee, args, node.expression.text ?? 'result');
    }
    case Kind.MethodCallExpression:
      return methodCall(block, node);
    default:
      if (KEYWORDS[node.kind]) return KEYWORDS[node.kind];
      throw new Refusal(`Lua's ${Kind[node.kind]} is not supported`);
  }
}
