import { engines } from "./engines/engines.ts";
import { mainJob } from "./job.ts";

export default { fetch: async () => new Response(await mainJob(engines)) };
