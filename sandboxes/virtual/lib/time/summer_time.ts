// The zone data has offsets and abbreviations, but does not say which periods are summer time.
import type { Period } from "./period.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;

const SUMMER_NAME = /^(\w+DT|[ACEHMNPY][WP]T|[CEMW]EST|BDST|[CW]EMT|MSD)$/;
const STANDARD_NAME = /^([ACEHMPY]ST|[CEW]ET|MSK|[A-Z]MT)$/;

/**
 * Where, since 1970, the IANA database says otherwise than `looksLikeSummer`: from and until when,
 * in UTC, the abbreviations that it marks as summer time meanwhile, and the zones. In Ireland,
 * Namibia and Morocco it marks the time that is behind.
 */
const EXCEPTIONS = `
1971-10-31T02:00 now GMT Europe/Dublin Eire
1972-10-01T04:00 1974-04-01T03:00 none America/Asuncion
1974-03-10T01:30 1974-09-01T02:30 -0230 America/Montevideo
1981-03-31T15:00 1981-09-30T12:00 +12 Asia/Ust-Nera
1981-09-30T18:00 1982-03-31T18:00 none Asia/Aqtobe Asia/Oral Asia/Qostanay Asia/Qyzylorda
1981-09-30T18:00 1982-03-31T18:00 none Asia/Samarkand
1981-09-30T19:00 1982-03-31T18:00 none Asia/Aqtau Asia/Atyrau
1981-10-11T04:00 1982-03-14T03:00 -06 Pacific/Easter Chile/EasterIsland
1982-03-31T11:00 1982-09-30T11:00 +13 Asia/Anadyr
1984-03-16T00:00 1985-12-31T23:00 none Africa/Casablanca
1985-09-15T03:00 1986-04-20T03:00 -03 Atlantic/Stanley
1988-03-26T22:00 1988-09-24T23:00 +04 Europe/Saratov
1989-03-25T21:00 1989-09-23T22:00 +05 Asia/Oral
1989-03-25T22:00 1989-09-23T23:00 +04 Europe/Astrakhan Europe/Samara Europe/Ulyanovsk
1991-03-30T14:00 1991-09-28T15:00 +12 Asia/Anadyr Asia/Kamchatka
1991-03-30T15:00 1991-09-28T16:00 +11 Asia/Magadan Asia/Sakhalin Asia/Srednekolymsk
1991-03-30T15:00 1991-09-28T16:00 +11 Asia/Ust-Nera
1991-03-30T16:00 1991-09-28T17:00 +10 Asia/Vladivostok
1991-03-30T17:00 1991-09-28T18:00 +09 Asia/Chita Asia/Khandyga Asia/Yakutsk
1991-03-30T18:00 1991-09-28T19:00 +08 Asia/Irkutsk
1991-03-30T19:00 1991-09-28T20:00 +07 Asia/Barnaul Asia/Krasnoyarsk Asia/Novokuznetsk
1991-03-30T19:00 1991-09-28T20:00 +07 Asia/Novosibirsk Asia/Tomsk
1991-03-30T20:00 1991-08-30T20:00 +06 Asia/Bishkek
1991-03-30T20:00 1991-09-08T21:00 +06 Asia/Dushanbe
1991-03-30T20:00 1991-09-28T21:00 +06 Asia/Almaty Asia/Omsk Asia/Tashkent
1991-03-30T21:00 1991-09-28T22:00 +05 Asia/Aqtau Asia/Aqtobe Asia/Ashgabat Asia/Atyrau
1991-03-30T21:00 1991-09-28T22:00 +05 Asia/Ashkhabad
1991-03-30T21:00 1991-09-28T22:00 +05 Asia/Qostanay Asia/Qyzylorda Asia/Yekaterinburg
1991-03-30T22:00 1991-09-28T23:00 +04 Asia/Baku Asia/Tbilisi Asia/Yerevan
1991-03-30T23:00 1991-09-29T00:00 +03 Europe/Samara Europe/Ulyanovsk
1991-03-30T23:00 1992-03-28T22:00 none Europe/Astrakhan Europe/Kirov Europe/Saratov
1991-03-30T23:00 1992-03-28T22:00 none Europe/Volgograd
1992-01-18T21:00 1992-03-28T20:00 none Asia/Qyzylorda
1992-01-18T22:00 1992-03-28T21:00 none Asia/Oral
1992-03-28T23:00 1992-09-26T23:00 +04 Asia/Baku
1993-05-22T16:00 1993-09-25T20:00 +07 Asia/Novosibirsk
1993-06-17T01:00 1993-09-26T01:00 +00 Atlantic/Azores
1994-03-20T22:00 2017-09-03T01:00 WAT Africa/Windhoek
1994-03-26T21:00 1994-09-24T20:00 +04 Asia/Tbilisi
1995-03-25T23:00 1995-09-23T23:00 +04 Asia/Yerevan
1995-05-27T16:00 1995-09-23T20:00 +07 Asia/Barnaul
1996-05-24T18:30 1996-10-25T18:00 none Asia/Colombo
1997-03-29T15:00 1997-10-25T16:00 +11 Asia/Sakhalin
1999-03-27T21:00 1999-10-30T22:00 +05 Asia/Atyrau
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/Buenos_Aires America/Argentina/Catamarca
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/Cordoba America/Argentina/Jujuy
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/La_Rioja America/Argentina/Mendoza
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/Rio_Gallegos America/Argentina/Salta
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/San_Juan America/Argentina/San_Luis
1999-10-03T03:00 2000-03-03T03:00 -03 America/Argentina/Tucuman America/Argentina/Ushuaia
1999-10-03T03:00 2000-03-03T03:00 -03 America/Buenos_Aires America/Argentina/ComodRivadavia
1999-10-03T03:00 2000-03-03T03:00 -03 America/Catamarca America/Cordoba America/Rosario
1999-10-03T03:00 2000-03-03T03:00 -03 America/Jujuy America/Mendoza
2002-04-30T19:00 2002-10-26T20:00 +07 Asia/Tomsk
2004-03-27T21:00 2004-10-30T21:00 +06 Asia/Qostanay Asia/Qyzylorda
2004-03-27T22:00 2004-10-30T22:00 +05 Asia/Aqtau Asia/Atyrau Asia/Oral
2004-06-26T19:00 2004-10-30T23:00 +04 Asia/Tbilisi
2005-03-26T21:30 2005-08-11T18:00 +06 Asia/Bishkek
2008-01-21T02:00 2008-03-09T03:00 -03 America/Argentina/San_Luis
2010-03-10T20:00 2011-10-27T19:00 none Antarctica/Davis
2010-03-27T14:00 2010-10-30T15:00 +12 Asia/Anadyr Asia/Kamchatka
2010-03-27T19:00 2010-10-30T20:00 +07 Asia/Novokuznetsk
2010-03-27T22:00 2010-10-30T23:00 +04 Europe/Samara
2011-03-26T15:00 2011-09-12T12:00 none Asia/Ust-Nera
2011-03-26T16:00 2011-09-12T13:00 none Asia/Khandyga
2016-08-14T04:00 2016-12-04T03:00 -03 America/Punta_Arenas Antarctica/Palmer
2016-09-07T21:00 2017-10-29T01:00 none Asia/Famagusta
2018-01-01T01:00 2019-01-01T01:00 none Africa/Sao_Tome
2018-10-28T02:00 2026-09-20T01:00 +00 Africa/Casablanca Africa/El_Aaiun
2024-03-31T01:00 2024-10-27T01:00 -01 America/Scoresbysund
2024-09-08T04:00 2025-03-20T03:00 -03 America/Coyhaique
2024-10-06T04:00 2024-10-15T03:00 -03 America/Asuncion
`;

type Kind = Omit<Period, "isDst">;

/** Tells summer time by its name, or by its place and length. */
function looksLikeSummer(index: number, kinds: Kind[], ends: number[]): boolean {
  const { name, offset } = kinds[index];
  if (SUMMER_NAME.test(name) || STANDARD_NAME.test(name)) return SUMMER_NAME.test(name);
  // A move across the date line leaves the clocks as they were.
  const leads = [kinds[index - 1], kinds[index + 1]].map((other) => (offset - other?.offset) % DAY);
  return leads.every((lead) => lead >= 0 && lead <= 2 * HOUR) && leads.some((lead) => lead > 0) &&
    ends[index] - ends[index - 1] < 2 * 366 * DAY;
}

/** Marks a zone's summer time. A period is split where only the mark changes. */
export function markSummerTime(
  zone: string,
  kinds: Kind[],
  changes: number[],
): [Period[], number[]] {
  const periods = kinds.map((kind, i) => ({ ...kind, isDst: looksLikeSummer(i, kinds, changes) }));
  const ends = [...changes];
  const splitAt = (date: string): number => {
    if (date === "now") return periods.length;
    const time = Date.parse(`${date}Z`) / 1000;
    const at = ends.findLastIndex((end) => end < time) + 1;
    if (ends[at] !== time) {
      ends.splice(at, 0, time);
      periods.splice(at, 0, { ...periods[at] });
    }
    return at + 1;
  };
  for (const line of EXCEPTIONS.split("\n")) {
    const [from, until, names, ...zones] = line.split(" ");
    if (!zones.includes(zone)) continue;
    const [first, end] = [splitAt(from), splitAt(until)];
    for (const period of periods.slice(first, end)) {
      period.isDst = names.split(",").includes(period.name);
    }
  }
  return [periods, ends];
}
