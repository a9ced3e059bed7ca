/** Runs tasks one at a time, in the order of their arrival. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  /** Runs `task` once every earlier task has settled. */
  run<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    this.#last = result.then(() => {}, () => {});
    return result;
  }
}
