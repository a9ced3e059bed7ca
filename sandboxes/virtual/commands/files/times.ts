// The times of files, as commands show, read and keep them.
import type { Context } from "../../command/mod.ts";
import { fileTime, instantOf } from "../../fs/clock.ts";
import { parseDate } from "../../lib/time/date_string.ts";
import { strftime } from "../../lib/time/strftime.ts";
import { loadZone, UTC, type Zone } from "../../lib/time/zones.ts";

const ZONES = new WeakMap<Context, Zone>();

/** Makes a command's times follow `TZ`. They are in UTC until then. */
export async function useZone(ctx: Context): Promise<Zone> {
  return ZONES.set(ctx, await loadZone(ctx.process.env.TZ)).get(ctx)!;
}

/** Formats milliseconds since the epoch. */
export function timeText(ctx: Context, milliseconds: number, format: string): string {
  const instant = instantOf(milliseconds);
  return strftime(format, { ...instant, ...(ZONES.get(ctx) ?? UTC).at(instant.seconds) });
}

/** The milliseconds since the epoch of a date in any form that `date -d` takes. */
export async function timeOf(
  ctx: Context,
  text: string,
  now = ctx.fs.clock.stamp(),
): Promise<number> {
  const instant = await parseDate(text, instantOf(now), await useZone(ctx));
  if (!instant) throw ctx.error(`invalid date format '${text}'`);
  return fileTime(instant);
}

/** Puts a directory's present time back when the command ends, as filling it changes that. */
export function keepTime(ctx: Context, name: string): void {
  const node = ctx.stat(name);
  const { mtime } = node;
  ctx.process.onExit(() => node.mtime = mtime);
}
