/** Workers lets six requests wait for their headers at once. */
const WIDTH = 6;

/** Maps items a few at a time. After a failure it starts no more, and rejects once all have ended. */
export async function mapPooled<T, R>(
  items: Iterable<T>,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const waiting = [...items].entries();
  const results: R[] = [];
  const failures: unknown[] = [];
  await Promise.all(Array.from({ length: WIDTH }, async () => {
    for (const [index, item] of waiting) {
      if (failures.length > 0) return;
      try {
        results[index] = await work(item);
      } catch (error) {
        failures.push(error);
      }
    }
  }));
  if (failures.length > 0) throw failures[0];
  return results;
}
