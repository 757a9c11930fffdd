/** A node's properties: taking them out as they are read, and writing them. */

export type Properties = Map<string, string[]>;

/** Removes a property, and gives its first value. What is never taken stays to be kept as it is. */
export function take(properties: Properties, name: string): string | undefined {
  const value = properties.get(name)?.[0];
  properties.delete(name);
  return value;
}

/** Nothing, if it has no value. */
export function property(name: string, ...values: readonly (string | undefined)[]): string {
  return listProperty(
    name,
    values.filter((value) => value !== undefined),
  );
}

export function listProperty(name: string, values: readonly string[]): string {
  return values.length === 0 ? '' : `${name}[${values.map(escapeValue).join('][')}]`;
}

/** Values of two parts, in which a colon of either part is escaped. */
export function pairProperty(name: string, pairs: readonly (readonly [string, string])[]): string {
  const values = pairs.map((parts) =>
    parts.map((part) => escapeValue(part).replaceAll(':', '\\:')).join(':'),
  );
  return values.length === 0 ? '' : `${name}[${values.join('][')}]`;
}

function escapeValue(value: string): string {
  return value.replace(/[\\\]]/g, '\\$&');
}
