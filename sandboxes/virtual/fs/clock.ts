/** How far an earlier workspace's stamps may have run ahead of a clock that stands still. */
const LEAD_MS = 100;

/** A point in time. `nanoseconds` is never negative. */
export interface Instant {
  seconds: number;
  nanoseconds: number;
}

/** The reverse of {@linkcode fileTime}. */
export function instantOf(time: number): Instant {
  const seconds = Math.floor(time / 1000);
  const microseconds = Math.min(Math.round((time - seconds * 1000) * 1000), 999_999);
  return { seconds, nanoseconds: microseconds * 1000 };
}

/** A time as files keep it: milliseconds since the epoch, to the microsecond. */
export function fileTime({ seconds, nanoseconds }: Instant): number {
  return (seconds * 1e6 + Math.min(Math.round(nanoseconds / 1000), 999_999)) / 1000;
}

/**
 * Gives each change a later time than the one before. The host's clock cannot: many commands fit
 * into its millisecond, and on Workers it stands still, so `find -newer` and `ls -t` would be wrong.
 */
export class FileClock {
  #microseconds = 0;
  #hostTime = 0;
  #hasOutrun = false;

  /** The last stamp. It may be a little ahead of the host's clock. */
  get latest(): number {
    return this.#microseconds / 1000;
  }

  /** A time later than all earlier stamps, for something that happens now. */
  stamp(): number {
    this.#lookAtHost();
    this.#microseconds = Math.max(this.#hostTime * 1000, this.#microseconds + 1);
    return this.latest;
  }

  /** A stamp for a program that asks the time. Asking in a tight loop does not speed the clock up. */
  read(): number {
    this.#lookAtHost();
    return this.#hasOutrun ? this.latest : this.stamp();
  }

  /** Makes later stamps follow one from elsewhere, unless it was set to the future on purpose. */
  follow(time: number): void {
    if (time > Date.now() + LEAD_MS) return;
    this.#microseconds = Math.max(this.#microseconds, Math.round(time * 1000));
  }

  /** Only a clock that moves can be outrun. */
  #lookAtHost(): void {
    const now = Date.now();
    if (now !== this.#hostTime) this.#hasOutrun = this.latest > now + 1;
    this.#hostTime = now;
  }
}
