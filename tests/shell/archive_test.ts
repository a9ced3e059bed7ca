import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

test("an archive's member cannot leave the directory", async () => {
  const { stdout, stderr } = await run(`python3 - <<'END'
import io, tarfile, zipfile
with tarfile.open("a.tar", "w") as archive:
    link = tarfile.TarInfo("up")
    link.type, link.linkname = tarfile.SYMTYPE, ".."
    for member in [link, tarfile.TarInfo("up/one"), tarfile.TarInfo("../two")]:
        archive.addfile(member, io.BytesIO())
with zipfile.ZipFile("a.zip", "w") as archive:
    archive.writestr("../three", "")
END
mkdir out; tar xf a.tar -C out; echo $?; unzip -q a.zip -d out; echo $?; ls`);
  assertEquals(stdout, "2\n2\na.tar\na.zip\nout\n");
  assertStringIncludes(stderr, "would leave the directory");
});

test("damage to an archive is reported", async () => {
  for (
    const [pack, unpack] of [["zip -q0 - f", "unzip -p a"], ["gzip -c f", "zcat a"], [
      "tar cf - f",
      "tar tf a",
    ]]
  ) {
    const damage = "{ head -c 60 good; printf X; tail -c +62 good; } > a";
    const { exitCode, stderr } = await run(`seq 999 > f; ${pack} > good; ${damage}; ${unpack}`);
    assert(exitCode !== 0 && /bad CRC|damaged|not look like/.test(stderr), `${unpack}: ${stderr}`);
  }
});
