// A content file as a JSON tree. Trees are never changed in place, so an unchanged part keeps its identity.

export type Json = null | boolean | number | string | Json[] | Table;

export interface Table {
  [key: string]: Json;
}

/** Keys and list indexes, from the top of a file. */
export type Pointer = readonly (string | number)[];

export type Value = Json | undefined;

export function isTable(value: Value): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// A file may hold anything, so these read a value as what it should be, or as nothing.

export function tableOf(value: Value): Table {
  return isTable(value) ? value : {};
}

export function listOf(value: Value): Json[] {
  return Array.isArray(value) ? value : [];
}

/** A whole number in place of an id is its decimal string. */
export function textOf(value: Value): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export function numberOf(value: Value, otherwise = 0): number {
  return typeof value === "number" ? value : otherwise;
}

export function flagOf(value: Value): boolean {
  return value === true || (typeof value === "string" && /^(true|yes|on)$/i.test(value));
}

export function idOf(value: Value): string {
  return isTable(value) ? textOf(value.id) : "";
}

export function child(value: Value, step: string | number): Value {
  if (Array.isArray(value)) {
    return typeof step === "number" ? value[step] : undefined;
  }
  return isTable(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function valueAt(root: Value, pointer: Pointer): Value {
  return pointer.reduce(child, root);
}

/** A copy with these keys set, and without those that are undefined. */
export function withKeys(table: Table, keys: Record<string, Value>): Table {
  const entries = Object.entries({ ...table, ...keys });
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

/** A copy with one value replaced, or removed if it is undefined. Missing tables and lists on the way are made. */
export function withValue(root: Value, pointer: Pointer, value: Value): Value {
  const [step, ...rest] = pointer;
  if (step === undefined) {
    return value;
  }
  const before = child(root, step);
  if (before === undefined && value === undefined) {
    return root;
  }
  const after = withValue(before, rest, value);
  if (typeof step === "string") {
    return withKeys(tableOf(root), { [step]: after });
  }
  const list = [...listOf(root)];
  list.splice(step, 1, ...(after === undefined ? [] : [after]));
  return list;
}

/** The order of a table's keys does not count. */
export function equal(a: Value, b: Value): boolean {
  if (a === b) {
    return true;
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((entry, index) => equal(entry, b[index]));
  }
  if (isTable(a) && isTable(b)) {
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], child(b, key)));
  }
  return false;
}

export function startsWith(pointer: Pointer, prefix: Pointer): boolean {
  return prefix.length <= pointer.length && prefix.every((step, index) => step === pointer[index]);
}

/** Remembers what is worked out from a file's tree for as long as the tree lives. */
export function perTree<Result>(work: (tree: Table, path: string) => Result): (tree: Table, path: string) => Result {
  const known = new WeakMap<Table, { path: string; result: Result }>();
  return (tree, path) => {
    let found = known.get(tree);
    if (found?.path !== path) {
      found = { path, result: work(tree, path) };
      known.set(tree, found);
    }
    return found.result;
  };
}
