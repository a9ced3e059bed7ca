import { readOperand } from "../../process/files.ts";
import { CommandError, type Process, type Program } from "../../process/process.ts";
import { tool } from "../system/tool.ts";
import { parseCount } from "../text/common/values.ts";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

async function encode({ budget, stdout }: Process, bytes: Uint8Array, width: number) {
  const digits = Math.ceil(bytes.length * 8 / 5);
  const length = Math.ceil(digits / 8) * 8;
  for (let i = 0; i < length; i++) {
    const [at, shift] = [Math.floor(i * 5 / 8), 11 - i * 5 % 8];
    stdout.write(i < digits ? DIGITS[(bytes[at] << 8 | bytes[at + 1]) >> shift & 31] : "=");
    if (width > 0 && ((i + 1) % width === 0 || i + 1 === length)) stdout.write("\n");
    if (budget.spend(10)) await budget.pause();
  }
}

async function decode({ budget, memory, stdout }: Process, bytes: Uint8Array, isLax: boolean) {
  memory.resize(bytes.length);
  const decoded = new Uint8Array(bytes.length);
  let [size, count, bits, held] = [0, 0, 0, 0];
  let isValid = true;
  for (let at = 0; at < bytes.length && isValid; at++) {
    const character = String.fromCharCode(bytes[at]);
    const digit = DIGITS.indexOf(character);
    if (digit >= 0) {
      held = held << 5 | digit;
      if ((bits += 5) >= 8) decoded[size++] = held >> (bits -= 8);
    } else if (character === "=") bits = 0;
    else isValid = isLax || character === "\n";
    count += +(digit >= 0 || character === "=");
    if (budget.spend(10)) await budget.pause();
  }
  stdout.write(decoded.subarray(0, size));
  if (!isValid || count % 8 !== 0) throw new CommandError("invalid input");
}

const OPTIONS = { decode: "d decode", lax: "i ignore-garbage", wrap: "w wrap =" };

export const base32: Program = tool(OPTIONS, (task) => {
  const { options, process } = task;
  const bytes = readOperand(process, task.required(0, 1)[0] ?? "-");
  return options.has("decode")
    ? decode(process, bytes, options.has("lax"))
    : encode(process, bytes, parseCount(options.get("wrap") ?? "76", "wrap size"));
});
