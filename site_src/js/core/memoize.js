/**
 * Returns `compute` with its latest result cached for each first argument, by identity. The result
 * is reused while `getKey` of the second argument is the same. Neither may be mutated afterwards.
 * @template {object} Input @template Result @template [Options=void]
 * @param {(input: Input, options: Options) => Result} compute
 * @param {(options: Options) => unknown} [getKey]
 * @returns {(input: Input, options: Options) => Result}
 */
export function memoizeFunction(compute, getKey) {
  const cache = new WeakMap();
  return (input, options) => {
    const key = getKey?.(options);
    if (!cache.has(input) || cache.get(input).key !== key)
      cache.set(input, { key, result: compute(input, options) });
    return cache.get(input).result;
  };
}
