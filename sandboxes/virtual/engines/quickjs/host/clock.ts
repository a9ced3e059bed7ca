import { loadZone } from "../../../lib/time/zones.ts";
import { Clock } from "../../../wasm/host/time_calls.ts";
import { readDate } from "./date_text.ts";
import type { Services } from "./services.ts";

/** A script's clock, in the zone that its `TZ` names. */
export class LocalClock extends Clock {
  /** The zone's name, as `Intl` takes it. */
  zoneName = "UTC";

  async useZone(tz: string | undefined): Promise<void> {
    this.zone = await loadZone(tz);
    this.zoneName = tz?.replace(/^:/, "") || "UTC";
  }

  /** The seconds east of UTC at a moment. */
  offsetAt(seconds: number): number {
    return this.zone.at(seconds).offset;
  }

  /** Moves on to the end of a sleep, if the host's clock has not. */
  reach(elapsed: number): void {
    this.skew += Math.max(0, Math.ceil(elapsed - this.elapsed));
  }

  services(): Services {
    return {
      uptime: () => this.elapsed,
      useZone: (tz: string) => this.useZone(tz),
      fromLocal: (time: number) => this.#fromLocal(time),
      parseDate: (text: string) => {
        const { time = NaN, offset } = readDate(text) ?? {};
        const instant = offset === undefined ? this.#fromLocal(time) : time - offset * 60_000;
        return new Date(instant).getTime();
      },
    };
  }

  #fromLocal(time: number): number {
    if (Number.isNaN(time)) return NaN;
    const seconds = Math.floor(time / 1000);
    return time + (this.zone.fromLocal(seconds) - seconds) * 1000;
  }
}
