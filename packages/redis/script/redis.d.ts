// What Redis offers a script. `this: void` makes a call plain, where Lua would otherwise pass `self`.

declare const KEYS: string[];
declare const ARGV: string[];

declare namespace redis {
  function call<Reply>(this: void, command: string, ...args: (string | number)[]): Reply;
}

declare namespace cjson {
  function decode<Value>(this: void, text: string): Value;
}

declare namespace cmsgpack {
  function pack(this: void, value: unknown): string;
  function unpack(this: void, bytes: string): unknown;
}

declare namespace struct {
  function pack(this: void, format: string, ...values: number[]): string;
  function unpack(this: void, format: string, bytes: string): LuaMultiReturn<number[]>;
}

declare namespace string {
  function format(this: void, format: string, value: number): string;
  function sub(this: void, text: string, from: number): string;
}

declare function tonumber(this: void, text: string): number;
declare function type(this: void, value: unknown): string;
declare function rawget<Table, Key extends keyof Table>(
  this: void,
  table: Table,
  key: Key,
): Table[Key] | undefined;
declare function setmetatable<Table>(
  this: void,
  table: Table,
  metatable: { __index: (this: void, table: Table, key: string) => unknown },
): void;
declare function pcall<Argument, Result>(
  this: void,
  run: (this: void, argument: Argument) => Result,
  argument: Argument,
): LuaMultiReturn<[boolean, Result]>;
