// What a script learns about its machine. None of it comes from the host.
import type { Program } from "../../process/process.ts";
import { USER, USER_ID } from "./metadata.ts";
import { tool } from "./tool.ts";

const HOST = "localhost";
const SYSTEM = {
  system: "Linux",
  node: HOST,
  release: "6.0.0",
  machine: "wasm32",
  os: "GNU/Linux",
};

export const whoami: Program = tool({}, (task) => task.print(USER));

export { whoami as groups };

export const arch: Program = tool({}, (task) => task.print(SYSTEM.machine));

export const tty: Program = tool({ silent: "s silent" }, (task) => {
  if (!task.options.has("silent")) task.print("not a tty");
  task.status = 1;
});

export const hostname: Program = tool({ form: "s f" }, (task) => task.print(HOST));

export const nproc: Program = tool({ all: "all" }, (task) => task.print("1"));

export const uuidgen: Program = tool(
  { random: "r random" },
  (task) => task.print(crypto.randomUUID()),
);

export const id: Program = tool({ one: "u g G", name: "n" }, (task) => {
  const full = `${USER_ID}(${USER})`;
  if (!task.options.has("one")) task.print(`uid=${full} gid=${full} groups=${full}`);
  else task.print(task.options.has("name") ? USER : String(USER_ID));
});

export const uname: Program = tool({
  all: "a all",
  system: "s kernel-name",
  node: "n nodename",
  release: "r kernel-release",
  machine: "m p machine",
  os: "o operating-system",
}, (task) => {
  const { options } = task;
  const names = (Object.keys(SYSTEM) as (keyof typeof SYSTEM)[])
    .filter((name) => options.has("all") || options.has(name));
  task.print(names.map((name) => SYSTEM[name]).join(" ") || SYSTEM.system);
});
