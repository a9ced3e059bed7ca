// The sandbox's own machine, never the host's.
const { env } = require("./process.js");

const homedir = () => env.HOME ?? "/";

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  arch: () => "x64",
  availableParallelism: () => 1,
  endianness: () => "LE",
  homedir,
  hostname: () => "localhost",
  platform: () => "linux",
  tmpdir: () => env.TMPDIR ?? "/tmp",
  type: () => "Linux",
  userInfo: () => ({ uid: 1000, gid: 1000, username: "user", homedir: homedir(), shell: null }),
};
