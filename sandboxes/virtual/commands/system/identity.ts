// What a script learns about its machine. None of it comes from the host.
import { command, type Program } from "../../command/mod.ts";
import { USER, USER_ID } from "../files/metadata.ts";

const HOST = "localhost";
const SYSTEM = {
  system: "Linux",
  node: HOST,
  release: "6.0.0",
  machine: "wasm32",
  os: "GNU/Linux",
};

export const whoami: Program = command({
  summary: "Print the user's name.",
  usage: "",
  options: {},
}, (ctx) => ctx.printLine(USER));

export const arch: Program = command({
  summary: "Print the kind of processor.",
  usage: "",
  options: {},
}, (ctx) => ctx.printLine(SYSTEM.machine));

export const tty: Program = command({
  summary: "Say that there is no terminal.",
  usage: "[-s]",
  options: { silent: { short: "s", long: "silent", help: "print nothing" } },
}, (ctx) => {
  if (!ctx.options.has("silent")) ctx.printLine("not a tty");
  ctx.status = 1;
});

export const hostname: Program = command({
  summary: "Print the machine's name.",
  usage: "",
  options: { form: { short: ["s", "f"], help: "ignored" } },
}, (ctx) => ctx.printLine(HOST));

export const nproc: Program = command({
  summary: "Print the number of processors.",
  usage: "",
  options: { all: { long: "all", help: "ignored" } },
}, (ctx) => ctx.printLine("1"));

export const uuidgen: Program = command({
  summary: "Print a random UUID.",
  usage: "",
  options: { random: { short: "r", long: "random", help: "ignored" } },
}, (ctx) => ctx.printLine(crypto.randomUUID()));

export const id: Program = command({
  summary: "Print the user's ids.",
  usage: "[OPTION]...",
  options: {
    one: { short: ["u", "g", "G"], help: "print only the id" },
    name: { short: "n", help: "print the name for it" },
  },
}, (ctx) => {
  const full = `${USER_ID}(${USER})`;
  if (!ctx.options.has("one")) ctx.printLine(`uid=${full} gid=${full} groups=${full}`);
  else ctx.printLine(ctx.options.has("name") ? USER : String(USER_ID));
});

export const uname: Program = command({
  summary: "Describe the system.",
  usage: "[OPTION]...",
  options: {
    all: { short: "a", long: "all", help: "all of these" },
    system: { short: "s", long: "kernel-name", help: "the kernel" },
    node: { short: "n", long: "nodename", help: "the machine's name" },
    release: { short: "r", long: "kernel-release", help: "the kernel's version" },
    machine: { short: ["m", "p"], long: "machine", help: "the processor" },
    os: { short: "o", long: "operating-system", help: "the operating system" },
  },
}, (ctx) => {
  const { options } = ctx;
  const names = (Object.keys(SYSTEM) as (keyof typeof SYSTEM)[])
    .filter((name) => options.has("all") || options.has(name));
  ctx.printLine(names.map((name) => SYSTEM[name]).join(" ") || SYSTEM.system);
});
