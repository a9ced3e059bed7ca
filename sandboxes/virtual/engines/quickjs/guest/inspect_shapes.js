// What the inspector shows for each kind of object. A shape has a `base` such as `[Function: f]`,
// the `open` and `close` of its braces, a `list` of its own entries, and the `keys` that follow.
const { defineHidden } = require("./host.js");
const { formatPrimitive, more } = require("./inspect_primitives.js");
const { peekPromise } = require("./native.js");
const types = require("./types.js");

const isIndex = (key) => typeof key === "string" && /^(0|[1-9]\d*)$/.test(key);

function constructorNameOf(value) {
  for (let owner = value; owner; owner = Object.getPrototypeOf(owner)) {
    const type = Object.getOwnPropertyDescriptor(owner, "constructor")?.value;
    if (typeof type === "function" && type.name && type.prototype?.isPrototypeOf?.(value)) {
      return type.name;
    }
    if (type === Object && owner !== value) return "Object";
  }
  const parent = Object.getPrototypeOf(value);
  return parent && "Object <[Object: null prototype] {}>";
}

function keysOf(value, { showHidden }) {
  if (showHidden) return Reflect.ownKeys(value);
  const symbols = Object.getOwnPropertySymbols(value)
    .filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
  return [...Object.keys(value), ...symbols];
}

/** The keys after the indices, which come first. */
function namedKeys(keys) {
  const named = keys.slice(keys.findLastIndex(isIndex) + 1);
  // V8 gives a match its groups last.
  return named.map(String).join() === "groups,index,input" ? ["index", "input", "groups"] : named;
}

function listArray(array, keys, context) {
  const entries = [];
  const { maxArrayLength } = context.options;
  let at = 0;
  let key = 0;
  while (at < array.length && entries.length < maxArrayLength) {
    const next = isIndex(keys[key]) ? Number(keys[key]) : array.length;
    if (next === at) {
      entries.push(context.slot(array, at++));
      key++;
    } else {
      const gap = `<${next - at} empty item${next - at > 1 ? "s" : ""}>`;
      entries.push(context.paint(gap, "undefined"));
      at = next;
    }
  }
  return at < array.length ? [...entries, more(array.length - at, "item")] : entries;
}

function listSome(items, size, context, format = (item) => context.child(item)) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= context.options.maxArrayLength) break;
    entries.push(format(item));
  }
  return entries.length < size ? [...entries, more(size - entries.length, "item")] : entries;
}

/** What an iterator has left. It cannot be read without being used up, so it is refilled. */
function remainderOf(iterator) {
  const items = [...iterator];
  const again = items.values();
  defineHidden(iterator, { next: () => again.next() });
  return items;
}

function describeFunction(value, type) {
  if (Function.prototype.toString.call(value).startsWith("class") && value.prototype) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${value.name || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`;
  }
  const kind = value[Symbol.toStringTag] ?? type ?? "Function";
  return `[${kind}${value.name ? `: ${value.name}` : " (anonymous)"}]`;
}

function describeError(error, type, keys, { indent }) {
  const stack = String(error.stack ?? "");
  // The engine's own stacks have no heading.
  let text = /^\S/.test(stack) ? stack : Error.prototype.toString.call(error);
  const name = String(error.name);
  if (type && type !== name && name.endsWith("Error") && /^\w*/.exec(text)[0] === name) {
    text = (type.includes(name) ? type : `${type} [${name}]`) + text.slice(name.length);
  }
  const isShown = (key) => ["name", "message", "stack"].includes(key) && text.includes(error[key]);
  const unlisted = ["cause", "errors"].filter((key) => key in error && !keys.includes(key));
  if (!text.includes("\n    at ")) text = `[${text}]`;
  return {
    base: text.replaceAll("\n", `\n${" ".repeat(indent)}`),
    keys: [...keys.filter((key) => !isShown(key)), ...unlisted],
  };
}

function describeBytes(buffer, context) {
  const bytes = new Uint8Array(buffer);
  const hex = listSome(bytes, 0, context, (byte) => byte.toString(16).padStart(2, "0"));
  if (hex.length < bytes.length) hex.push(more(bytes.length - hex.length, "byte"));
  return [`[Uint8Contents]: <${hex.join(" ")}>`, `byteLength: ${context.child(bytes.length)}`];
}

function describePromise(promise, context) {
  const state = peekPromise(promise, true);
  if (state === "pending") return context.paint("<pending>", "special");
  const result = context.child(peekPromise(promise, false));
  return state === "rejected" ? `${context.paint("<rejected>", "special")} ${result}` : result;
}

function partsOf(value, context, type, label) {
  if (types.isTypedArray(value)) {
    const list = value.length ? () => listSome(value, value.length, context) : undefined;
    return { open: `${label("", value.length)} [`, close: "]", list, items: value, keys: [] };
  }
  const keys = keysOf(value, context.options);
  if (Array.isArray(value)) {
    const open = label("Array") === "Array" ? "[" : `${label("Array", value.length)} [`;
    const list = value.length ? () => listArray(value, keys, context) : undefined;
    return { name: label("Array"), open, close: "]", list, items: value, keys: namedKeys(keys) };
  }
  if (label("Object") === "Object") {
    return { keys, open: types.isArgumentsObject(value) ? "[Arguments] {" : "{" };
  }
  if (typeof value === "function") return { keys, base: describeFunction(value, type) };
  if (value instanceof Error) return describeError(value, type, keys, context);
  if (types.isMap(value) || types.isSet(value)) {
    const pair = ([key, item]) => `${context.child(key)} => ${context.child(item)}`;
    const list = () => listSome(value, value.size, context, types.isMap(value) ? pair : undefined);
    return { keys, open: `${label("", value.size)} {`, list: value.size ? list : undefined };
  }
  if (types.isDate(value)) {
    const text = Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString();
    return { keys, base: context.paint(type === "Date" ? text : `${type} ${text}`, "date") };
  }
  if (types.isRegExp(value)) return { keys, base: context.paint(String(value), "regexp") };
  if (types.isBoxedPrimitive(value)) {
    const base = `[${type}: ${formatPrimitive(value.valueOf(), context)}]`;
    return { keys: namedKeys(keys), base };
  }
  if (types.isMapIterator(value) || types.isSetIterator(value)) {
    const items = remainderOf(value);
    const arePairs = items.length > 0 && items.every((item) => item?.length === 2 && item.map);
    const tag = value[Symbol.toStringTag];
    const open = `[${arePairs ? tag.replace("Iterator", "Entries") : tag}] {`;
    return { keys, open, list: () => listSome(items, items.length, context) };
  }
  if (types.isPromise(value)) return { keys, list: () => [describePromise(value, context)] };
  if (types.isAnyArrayBuffer(value)) return { keys, list: () => describeBytes(value, context) };
  if (types.isWeakMap(value) || types.isWeakSet(value)) {
    return { keys, list: () => [context.paint("<items unknown>", "special")] };
  }
  return { keys };
}

function shapeOf(value, context) {
  const found = constructorNameOf(value);
  // Node's iterators have no constructor of their own.
  const type = found === "Iterator" ? "Object" : found;
  const tag = value[Symbol.toStringTag];
  const label = (fallback, size) => {
    const count = size === undefined ? "" : `(${size})`;
    if (type === null && tag === "Module") return "[Module: null prototype]";
    const name = type === null ? `[${fallback}${count}: null prototype]` : type + count;
    return typeof tag === "string" && tag && tag !== type ? `${name} [${tag}]` : name;
  };
  const parts = partsOf(value, context, type, label);
  const name = label("Object");
  const hasRemainder = parts.items?.length > context.options.maxArrayLength;
  return {
    name,
    base: "",
    open: parts.base ? "{" : `${name} {`,
    close: "}",
    hasRemainder,
    ...parts,
  };
}

module.exports = { constructorNameOf, shapeOf };
