// A value as `console.log` shows it. Long and deep ones are cut short.

/**
 * @param {unknown} whole
 * @returns {string}
 */
(whole) => {
  "use strict";
  const DEEPEST = 3;
  let itemsLeft = 60;

  /** @type {(count: number, item: (place: number) => string) => string} */
  const listed = (count, item) => {
    const items = [];
    while (items.length < Math.min(count, 24) && itemsLeft-- > 0) items.push(item(items.length));
    if (items.length < count) items.push(`… ${count - items.length} more`);
    return items.join(", ");
  };

  /** @type {(value: any, depth: number) => string} */
  const shown = (value, depth) => {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
    if (typeof value === "function") return `function ${value.name}`.trim();
    const isPlain = typeof value !== "object" || value === null;
    if (isPlain || value instanceof Error || value instanceof RegExp) return String(value);
    if (depth >= DEEPEST) return "…";
    const name = value.constructor?.name;
    const kind = ["Array", "Object", undefined].includes(name) ? "" : `${name} `;
    const items = value instanceof Map || value instanceof Set ? [...value] : value;
    if (Array.isArray(items) || "BYTES_PER_ELEMENT" in items) {
      return `${kind}[${listed(items.length, (place) => shown(items[place], depth + 1))}]`;
    }
    const keys = Object.keys(value);
    return `${kind}{${listed(keys.length, (it) => `${keys[it]}: ${shown(value[keys[it]], depth + 1)}`)}}`;
  };
  return shown(whole, 0);
};
