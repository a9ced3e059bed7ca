// A route of Next.js.
import { bundled } from "../../../bundled.ts";

export const POST = async () => new Response(await bundled());
