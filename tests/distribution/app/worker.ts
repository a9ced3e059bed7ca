import { engines } from "./engines/engines.ts";
import { everything } from "./job.ts";

export default { fetch: async () => Response.json(await everything(engines)) };
