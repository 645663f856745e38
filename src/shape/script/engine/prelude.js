// Runs before a loop: it gives the names that a loop sees, and takes away what could not be stopped.

/**
 * @typedef {object} LoopHost
 * @property {number} longest The limit on an array's length.
 * @property {string} tooLong The message of the error that is thrown past it.
 * @property {(place: number) => number} read Gives an input, and notes that it was read.
 * @property {() => number} random
 * @property {() => boolean} isOverdue
 * @property {() => boolean} mayPrint
 * @property {(text: string) => void} print
 */

/** @typedef {(this: any, ...values: any[]) => any} Method */

/**
 * @param {LoopHost} host
 * @param {string[]} inputs
 * @param {(value: unknown) => string} describe
 * @returns What the instrumented code calls, and the log of its writes.
 */
(host, inputs, describe) => {
  "use strict";
  const { longest, tooLong, isOverdue } = host;
  const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Object;
  const { apply } = Reflect;
  const { isArray } = Array;
  const { isView } = ArrayBuffer;
  const textOf = String;
  /** @type {Record<string, any>} */
  const scope = globalThis;
  /** Rounds of a loop, or calls, between two looks at the clock. */
  const ROUNDS = 16;
  /** A method is quick on anything shorter. */
  const SHORT = 1000;
  /** Letters that one search of a string may compare. */
  const LONGEST_SEARCH = 1e8;

  /** @type {(owner: object, name: string, value: unknown) => void} */
  const define = (owner, name, value) =>
    void defineProperty(owner, name, { value, writable: true, configurable: true });

  const look = () => {
    // The engine ends this with an error that cannot be caught.
    if (isOverdue()) for (;;);
    return ROUNDS;
  };

  /** @type {(length: number, limit?: number) => void} */
  const admit = (length, limit = longest) => {
    if (length > limit) throw new RangeError(tooLong);
    look();
  };

  // A built-in method cannot be interrupted, so its work is bounded before it starts.
  /** @type {(owner: any, names: string, wrap: (method: Method) => Method) => void} */
  const guard = (owner, names, wrap) => {
    for (const name of names.split(" ")) define(owner, name, wrap(owner[name]));
  };
  /** @type {(method: Method) => Method} */
  const bounded = (method) =>
    function (...values) {
      // A `length` that is a getter could change between this look at it and the method's.
      const hasFixedLength =
        isArray(this) ||
        isView(this) ||
        typeof getOwnPropertyDescriptor(this, "length")?.value === "number";
      if (!hasFixedLength) return apply(method, Array.from(this), values);
      const { length } = /** @type {unknown[]} */ (this);
      if (length > SHORT) admit(length);
      return apply(method, this, values);
    };
  const arrays = Array.prototype;
  const BULK = "copyWithin fill join reverse slice sort toLocaleString toReversed toSorted with";
  guard(arrays, "sort toSorted", (method) => {
    /** @type {(a: unknown, b: unknown) => number} */
    const asText = (a, b) => (`${a}` < `${b}` ? -1 : +(`${a}` > `${b}`));
    return function (order) {
      return apply(method, this, [order ?? asText]);
    };
  });
  guard(arrays, "concat", (method) => {
    return function (...parts) {
      for (const part of parts) if (part?.length > SHORT) admit(part.length);
      return apply(method, this, parts);
    };
  });
  guard(arrays, `${BULK} concat shift splice toSpliced unshift`, bounded);
  guard(getPrototypeOf(Int8Array.prototype), `${BULK} includes indexOf lastIndexOf set`, bounded);
  /** @type {(items: unknown[], depth: number, flat: unknown[]) => unknown[]} */
  const flatten = (items, depth, flat) => {
    items.forEach((it) =>
      depth >= 1 && isArray(it) ? flatten(it, depth - 1, flat) : flat.push(it),
    );
    return flat;
  };
  guard(arrays, "flat", () => {
    return function (depth = 1) {
      return flatten(this, depth, []);
    };
  });
  guard(arrays, "flatMap", () => {
    return function (...values) {
      return flatten(this.map(...values), 1, []);
    };
  });
  guard(String.prototype, "includes indexOf lastIndexOf replace replaceAll split", (method) => {
    return function (...values) {
      const text = textOf(this);
      if (text.length > SHORT) admit(text.length * textOf(values[0]).length, LONGEST_SEARCH);
      return apply(method, text, values);
    };
  });

  guard(Array, "from", (method) => {
    return function (...values) {
      if (values[0]?.length > SHORT) admit(values[0].length);
      return apply(method, this, values);
    };
  });
  guard(getPrototypeOf(getPrototypeOf([].values())), "drop", (method) => {
    return function (count) {
      admit(+count);
      return apply(method, this, [+count]);
    };
  });
  guard(String, "raw", (method) => (texts, ...values) => {
    return apply(method, String, [{ raw: Array.from(texts.raw) }, ...values]);
  });
  // Each call of a replacer is a step that can be interrupted.
  guard(JSON, "stringify", (method) => (value, replacer, indent) => {
    /** @type {Method} */
    const keep = function (key, it) {
      return key === "" || isArray(this) || !isArray(replacer) || replacer.includes(key)
        ? it
        : undefined;
    };
    return method(value, typeof replacer === "function" ? replacer : keep, indent);
  });

  // One operation on a BigInt can take seconds, and code that is made while running is not instrumented.
  const ABSENT = "Atomics BigInt BigInt64Array BigUint64Array SharedArrayBuffer Function eval";
  for (const name of ABSENT.split(" ")) delete scope[name];
  for (const name of ["getBigInt64", "getBigUint64"]) define(DataView.prototype, name, undefined);
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    define(getPrototypeOf(kind), "constructor", undefined);
  }
  // Lines are read from stack traces.
  for (const name of ["prepareStackTrace", "stackTraceLimit"]) define(Error, name, undefined);

  define(Math, "random", host.random);
  /** @type {(...values: unknown[]) => void} */
  const print = (...values) => {
    if (!host.mayPrint()) return;
    const texts = values.slice(0, 100).map((it) => (typeof it === "string" ? it : describe(it)));
    host.print(
      texts
        .map((text) => text.slice(0, 1000))
        .join(" ")
        .slice(0, 1000)
        .toWellFormed(),
    );
  };
  /** @type {Record<string, Method>} */
  const console = { assert: (holds, ...values) => holds || print("Assertion failed", ...values) };
  for (const name of ["log", "debug", "dir", "error", "info", "table", "warn"])
    console[name] = print;
  for (const name of "clear count group groupCollapsed groupEnd time timeEnd timeLog".split(" "))
    console[name] = () => {};

  // The code may declare any of these itself, and then hides it.
  const own = {
    console,
    positions: [],
    normals: [],
    uvs: [],
    colors: [],
    indices: [],
    mode: "triangles",
  };
  inputs.forEach((name, place) => {
    // `NaN` and its like cannot be replaced.
    Reflect.defineProperty(scope, name, {
      configurable: true,
      get: () => {
        const value = host.read(place);
        define(scope, name, value);
        return value;
      },
      set: (value) => define(scope, name, value),
    });
  });
  for (const [name, value] of Object.entries(own)) define(scope, name, value);

  /** For each write: the array, the site, and the length after a push or the index of an element.
   * @type {unknown[]} */
  const log = [];
  define(log, "push", arrays.push);
  /** @type {(site: number, array: unknown, number: any) => unknown} */
  const note = (site, array, number) => {
    if (typeof number === "number" && log.length < longest) log.push(array, site, number);
    return number;
  };
  /** @type {typeof note} */
  const pushed = (site, array, length) => {
    if (typeof length !== "number") return length;
    if (length > longest) admit(length);
    if (log.length < longest) log.push(array, site, length);
    return length;
  };
  return { log, look, pushed, assigned: note };
};
