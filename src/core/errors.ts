import { inspect } from "node:util";
import { isRecord } from "./values.ts";

/** The message of whatever was thrown. Database and HTTP clients often throw plain objects. */
export function messageOf(error: unknown): string {
  if (!isRecord(error)) return String(error);
  if (error instanceof Response) return statusOf(error);
  return typeof error.message === "string" ? error.message : inspect(error);
}

/** Such as `HTTP 404 Not Found`. */
export function statusOf({ status, statusText }: Response): string {
  return `HTTP ${status} ${statusText}`.trim();
}

/** Whether a value is a `Response` with an error status, on which `fetch` does not throw. */
export function isErrorResponse(value: unknown): value is Response & { ok: false } {
  return value instanceof Response && !value.ok;
}
