import { everything } from "./job.ts";

console.log(await everything());
