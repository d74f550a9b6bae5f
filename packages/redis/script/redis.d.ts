// What Redis offers a script. `this: void` makes a call plain, where Lua would otherwise pass `self`.

declare const KEYS: string[];
declare const ARGV: string[];

declare namespace redis {
  function call<Reply>(this: void, command: string, ...args: (string | number)[]): Reply;
  /** Returns a table with `err` where `call` would raise. */
  function pcall(this: void, command: string, ...args: (string | number)[]): unknown;
}

declare namespace cjson {
  function decode<Value>(this: void, text: string): Value;
}

declare namespace cmsgpack {
  function pack(this: void, ...values: unknown[]): string;
  function unpack<Value = number>(this: void, bytes: string): LuaMultiReturn<Value[]>;
  /** Returns the offset of what is left, or -1 if nothing is, and then the values. */
  function unpack_limit(this: void, bytes: string, values: number, from: number): LuaMultiReturn<number[]>;
}

declare namespace struct {
  function pack(this: void, format: string, ...values: number[]): string;
  function unpack(this: void, format: string, bytes: string, from?: number): LuaMultiReturn<number[]>;
}

declare namespace string {
  function byte(this: void, text: string, place: number): number;
  function format(this: void, format: string, value: number): string;
  function match(this: void, text: string, pattern: string): string | undefined;
  function rep(this: void, text: string, times: number): string;
  function sub(this: void, text: string, from: number): string;
}

declare function unpack<Item>(this: void, list: Item[], first: number, last: number): LuaMultiReturn<Item[]>;
declare function tonumber(this: void, text: string): number;
declare function error(this: void, error: unknown): never;
declare function pcall<Args extends unknown[]>(
  this: void,
  run: (this: void, ...args: Args) => unknown,
  ...args: Args
): LuaMultiReturn<[boolean, ...unknown[]]>;

declare namespace table {
  function remove<Item>(this: void, list: Item[], position: number): Item;
}
