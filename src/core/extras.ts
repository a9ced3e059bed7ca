/** Values that are stored beside a workspace, and are deleted with it. Names are short and ASCII. */
export interface Extras {
  /** The largest value that `put` takes. */
  readonly maxValueBytes: number;
  /** Writes a value under a name that has never been used. */
  put(name: string, value: Uint8Array): Promise<void>;
  get(name: string): Promise<Uint8Array | undefined>;
  /** Sets a flag, which may be set already. */
  addFlag(name: string): Promise<void>;
  /** Clears a flag, and tells whether it was set. Of several callers at once, one gets true. */
  takeFlag(name: string): Promise<boolean>;
}
