import { loadZone } from "../../sandboxes/virtual/lib/time/zones.ts";
import { seeded } from "../support/random.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";

const at = (text: string) => Date.parse(`${text}Z`) / 1000;

test("offsets agree with the runtime's own zone data", async () => {
  const random = seeded(1);
  for (
    const timeZone of ["Europe/London", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Apia"]
  ) {
    const zone = await loadZone(timeZone);
    const format = new Intl.DateTimeFormat("sv", {
      timeZone,
      dateStyle: "short",
      timeStyle: "medium",
    });
    for (let i = 0; i < 200; i++) {
      const time = random.int(0, at("2022-01-01T00:00"));
      const local = at(format.format(time * 1000).replace(" ", "T"));
      assertEquals(zone.at(time).offset, local - time, `${timeZone} ${time}`);
    }
  }
});

test("a local time that is skipped or repeated takes the earlier offset", async () => {
  const zone = await loadZone("Europe/Paris");
  assertEquals(zone.fromLocal(at("2024-03-31T02:30")), at("2024-03-31T01:30"));
  assertEquals(zone.fromLocal(at("2024-03-31T03:30")), at("2024-03-31T01:30"));
  assertEquals(zone.fromLocal(at("2024-10-27T02:30")), at("2024-10-27T00:30"));
  assertEquals(zone.at(at("9000-07-01T00:00")), { name: "CEST", offset: 7200, isDst: true });
});

test("TZ may be a fixed offset, and anything unknown is refused", async () => {
  assertEquals((await loadZone("UTC+3")).at(0).offset, -10_800);
  assertEquals((await loadZone("<+0530>-5:30")).at(0), {
    name: "+0530",
    offset: 19_800,
    isDst: false,
  });
  await assertRejects(() => loadZone("Paris"), Error, "IANA name");
});
