import { mainJob } from "./job.ts";

console.log(await mainJob());
