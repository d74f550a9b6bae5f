// Prints typescript-to-lua's syntax tree with every call inlined and every record kept in local variables.
// Redis's Lua is a plain interpreter that defines a script's functions anew at each call, so the
// algorithms as written take it three times as long. What cannot be inlined is an error, never a slow path.
//
// An expression's value is one of:
//   { text, isStable }   Lua text; stable if no later statement can change what it reads
//   { fields }           a table that exists only here: a record, or a constant table of functions
//   { definition, scope }  a function
//   { index, choices }   one of a constant list of tables, picked at run time
import tstl from 'typescript-to-lua';
import { binary, nameFor, unary } from './lua-text.mjs';

const Kind = tstl.SyntaxKind;
const KEYWORDS = { [Kind.NilKeyword]: 'nil', [Kind.TrueKeyword]: 'true', [Kind.FalseKeyword]: 'false' };

const operatorOf = (node) => Kind[node.operator].replace('Operator', '');
const stable = (text) => ({ text, isStable: true });
const isRecord = (node) => node?.kind === Kind.TableExpression && node.fields[0]?.key !== undefined;

function* nodesIn(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.kind !== undefined) yield node;
  for (const child of Object.values(node)) yield* nodesIn(child);
}

function assignedIn(node) {
  const assignments = [...nodesIn(node)].filter(({ kind }) => kind === Kind.AssignmentStatement);
  return new Set(assignments.flatMap(({ left }) => left.map(({ text }) => text)));
}

function textOf(value) {
  if (value.text !== undefined) return value.text;
  if (!value.definition)
    throw new Error('a record can be read by field or passed to a function, and no more');
  // A function that is passed as a value, as to pcall, is a real one.
  const block = new Block(value.scope, { assigned: assignedIn(value.definition), isReal: true });
  block.live = value.scope.live;
  block.statements(value.definition.body.statements);
  return `function()\n${block}\nend`;
}

/** A Lua block being written, and the names in scope there. */
class Block {
  lines = [];
  names = new Map();

  /** `frame` describes the function that the block's code comes from. */
  constructor(outer, frame = outer.frame) {
    this.outer = outer;
    this.frame = frame;
    this.live = outer?.live ?? [];
  }

  toString() {
    return this.lines.join('\n');
  }

  lookUp(name) {
    return this.names.get(name) ?? this.outer?.lookUp(name);
  }

  /** `site` is the syntax node that the variable comes from. */
  reserve(site) {
    this.live = [...this.live, nameFor(site, this.live)];
    return this.live.at(-1);
  }

  local(site, text, isStable = false) {
    const name = this.reserve(site);
    this.lines.push(text === undefined ? `local ${name}` : `local ${name}=${text}`);
    return { text: name, isStable };
  }

  /** The value as it is now, whatever later statements do. */
  keep(site, value) {
    return value.text === undefined || value.isStable ? value : this.local(site, value.text, true);
  }

  bind(identifier, value) {
    const isAssigned = this.frame.assigned.has(identifier.text);
    this.names.set(
      identifier.text,
      isAssigned ? this.local(identifier, textOf(value)) : this.keep(identifier, value),
    );
  }

  nested(write) {
    const block = new Block(this);
    write(block);
    return block;
  }

  /** A block's text, such that its variables end with it. */
  enclose(block) {
    return block.live.length > this.live.length ? `do\n${block}\nend` : `${block}`;
  }

  /** In order: a value is kept if a later one needs statements, which might change it. */
  values(nodes) {
    return nodes.map((node, i) => {
      const value = this.value(node);
      const isAtRisk = nodes
        .slice(i + 1)
        .some((later) => this.nested((it) => it.value(later)).lines.length > 0);
      return isAtRisk ? this.keep(node, value) : value;
    });
  }

  texts(nodes) {
    return this.values(nodes).map(textOf).join(',');
  }

  value(node) {
    switch (node.kind) {
      case Kind.NumericLiteral:
        return stable(`${node.value}`);
      case Kind.StringLiteral:
        return stable(JSON.stringify(node.value));
      case Kind.Identifier:
        return this.lookUp(node.text) ?? { ...stable(node.text), isGlobal: true };
      case Kind.ParenthesizedExpression:
        return this.value(node.expression);
      case Kind.FunctionExpression:
        return { definition: node, scope: this };
      case Kind.UnaryExpression:
        return unary(operatorOf(node), this.value(node.operand));
      case Kind.BinaryExpression:
        return this.binary(node);
      case Kind.TableExpression:
        return this.table(node);
      case Kind.TableIndexExpression:
        return this.index(node, ...this.values([node.table, node.index]));
      case Kind.CallExpression:
        return this.call(this.value(node.expression), this.values(node.params));
      case Kind.MethodCallExpression:
        return this.method(this.value(node.prefixExpression), node.name.text, this.values(node.params));
      default:
        if (KEYWORDS[node.kind]) return stable(KEYWORDS[node.kind]);
        throw new Error(`${Kind[node.kind]} cannot be inlined`);
    }
  }

  binary(node) {
    const isLazy = node.operator === Kind.AndOperator || node.operator === Kind.OrOperator;
    if (isLazy && this.nested((it) => it.value(node.right)).lines.length > 0) {
      const result = this.local(node, textOf(this.value(node.left)));
      const rest = this.nested((it) => it.assign(result, it.value(node.right)));
      this.lines.push(
        `if ${node.operator === Kind.OrOperator ? 'not ' : ''}${result.text} then\n${rest}\nend`,
      );
      return { ...result, isStable: true };
    }
    return binary(operatorOf(node), ...this.values([node.left, node.right]));
  }

  table(node) {
    const values = this.values(node.fields.map(({ value }) => value));
    if (isRecord(node)) {
      const field = (key, value) => (value.text === undefined ? value : this.local(key, value.text));
      return { fields: new Map(node.fields.map(({ key }, i) => [key.value, field(key, values[i])])) };
    }
    return values[0]?.fields ? { fields: values } : { text: `{${values.map(textOf)}}` };
  }

  index(node, table, key) {
    const name = /^"\w+"$/.test(key.text) ? JSON.parse(key.text) : undefined;
    if (Array.isArray(table.fields)) return { index: this.keep(node, key).text, choices: table.fields };
    if (table.fields?.has(name)) return table.fields.get(name);
    const text = name ? `${textOf(table)}.${name}` : `${textOf(table)}[${textOf(key)}]`;
    return name && table.isGlobal ? stable(`${table.text}_${name}`) : { text };
  }

  assign(target, value) {
    if (!target.fields) this.lines.push(`${target.text}=${textOf(value)}`);
    else for (const [name, field] of target.fields) this.assign(field, value.fields.get(name));
  }

  /** Variables for what a function returns, if it returns anything. */
  resultOf({ body }) {
    const returned = [...nodesIn(body)].flatMap((it) =>
      it.kind === Kind.ReturnStatement ? it.expressions : [],
    );
    const record = returned.find(isRecord);
    if (record)
      return {
        fields: new Map(record.fields.map(({ key }) => [key.value, this.local(key, undefined, true)])),
      };
    return returned.length > 0 ? this.local(body, undefined, true) : undefined;
  }

  method({ index, choices }, name, args) {
    const result = this.resultOf(choices[0].fields.get(name).definition);
    const branches = choices.map(({ fields }, i) => {
      const branch = this.nested((it) => it.inline(fields.get(name), [stable('nil'), ...args], result));
      return `if ${index}==${i + 1} then\n${branch}\n`;
    });
    this.lines.push(`${branches.join('else')}end`);
    return result;
  }

  call(callee, args) {
    if (!callee.definition) return { text: `${callee.text}(${args.map(textOf)})`, isCall: true };
    const [first, ...rest] = callee.definition.body.statements;
    if (first.kind !== Kind.ReturnStatement || rest.length > 0) {
      const result = this.resultOf(callee.definition);
      this.inline(callee, args, result);
      return result;
    }
    const body = this.enter(callee, args);
    const value = body.value(first.expressions[0]);
    this.lines.push(...body.lines);
    this.live = body.live;
    return value;
  }

  enter({ definition, scope }, args, result) {
    const last = definition.body.statements.at(-1);
    const body = new Block(scope, { assigned: assignedIn(definition), result, last });
    body.live = this.live;
    for (const [i, parameter] of (definition.params ?? []).entries()) body.bind(parameter, args[i]);
    return body;
  }

  /** An early return becomes a break out of a loop that runs once. */
  inline(callee, args, result) {
    const write = (values) => {
      const body = this.enter(callee, values, result);
      body.statements(callee.definition.body.statements);
      return body.frame.breaks ? `repeat\n${body}\nuntil true` : this.enclose(body);
    };
    // A variable that the body never assigns needs no copy.
    const draft = write(args);
    const isSafe = ({ text }) =>
      /^\w+$/.test(text ?? '') && !new RegExp(`^([\\w,]+,)?${text}[,=]`, 'm').test(draft);
    this.lines.push(write(args.map((arg) => (isSafe(arg) ? stable(arg.text) : arg))));
  }

  statements(nodes) {
    for (const node of nodes) {
      if (node.kind === Kind.VariableDeclarationStatement) this.declare(node);
      else {
        const block = this.nested((it) => it.statement(node));
        this.lines.push(this.enclose(block));
      }
    }
  }

  declare({ left, right }) {
    const { assigned } = this.frame;
    if (left.length === 1 && right) return this.bind(left[0], this.value(right[0]));
    const values = right ? `=${this.texts(right)}` : '';
    const names = left.map((identifier) => {
      const { text } = identifier;
      this.names.set(text, { text: this.reserve(identifier), isStable: !assigned.has(text) });
      return this.names.get(text).text;
    });
    this.lines.push(`local ${names}${values}`);
  }

  loop(head, { body }, variable) {
    const block = new Block(this, { ...this.frame, isInLoop: true });
    if (variable) block.names.set(variable.text, stable(block.reserve(variable)));
    const name = block.names.get(variable?.text)?.text;
    block.statements(body.statements);
    this.lines.push(`${variable ? `for ${name}=` : 'while '}${head} do\n${block}\nend`);
  }

  statement(node) {
    const body = ({ statements }) => this.nested((it) => it.statements(statements));
    switch (node.kind) {
      case Kind.DoStatement:
        return this.statements(node.statements);
      case Kind.AssignmentStatement: {
        const values = this.texts(node.right);
        return this.lines.push(`${this.texts(node.left)}=${values}`);
      }
      case Kind.ExpressionStatement: {
        const value = this.value(node.expression);
        return value?.isCall && this.lines.push(value.text);
      }
      case Kind.IfStatement: {
        const condition = this.texts([node.condition]);
        const { elseBlock } = node;
        const otherwise = elseBlock
          ? `\nelse\n${body(elseBlock.statements ? elseBlock : { statements: [elseBlock] })}`
          : '';
        return this.lines.push(`if ${condition} then\n${body(node.ifBlock)}${otherwise}\nend`);
      }
      case Kind.WhileStatement: {
        const condition = this.texts([node.condition]);
        if (this.lines.length > 0)
          throw new Error("a loop's condition cannot call a function with statements");
        return this.loop(condition, node);
      }
      case Kind.ForStatement:
        return this.loop(
          this.texts([node.controlVariableInitializer, node.limitExpression]),
          node,
          node.controlVariable,
        );
      case Kind.ReturnStatement:
        return this.leave(node);
      default:
        throw new Error(`${Kind[node.kind]} cannot be inlined`);
    }
  }

  leave(node) {
    const { isReal, isInLoop, result, last } = this.frame;
    const [expression] = node.expressions;
    if (isReal) return this.lines.push(`return ${this.texts(node.expressions)}`);
    if (isInLoop) throw new Error('a return inside a loop cannot be inlined');
    if (isRecord(expression)) {
      for (const { key, value } of expression.fields)
        this.assign(result.fields.get(key.value), this.value(value));
    } else if (expression) {
      this.assign(result, this.value(expression));
    }
    if (node === last) return;
    this.frame.breaks = true;
    this.lines.push('break');
  }
}

/** The Lua for a module's statements, which returns what its function `main` does. */
export function inlineLua(statements) {
  const script = new Block(undefined, { assigned: assignedIn(statements), isReal: true });
  script.statements([
    ...statements,
    tstl.createReturnStatement([tstl.createCallExpression(tstl.createIdentifier('main'), [])]),
  ]);
  // A library's function is looked up once.
  const library = [...new Set(`${script}`.match(/\b(?:math|string|table|struct|redis|cjson|cmsgpack)_\w+/g))];
  return `local ${library}=${library.map((name) => name.replace('_', '.'))}\n${script}`;
}
