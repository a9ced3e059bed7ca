### python-negative-summer-time
python3 -c "
from datetime import datetime
from zoneinfo import ZoneInfo
for zone, dates in {
    'Europe/Dublin': ['1970-01-15', '1972-01-15', '2024-01-15', '2024-07-15', '2600-01-15', '2600-07-15'],
    'Africa/Casablanca': ['1985-01-15', '2018-07-15', '2019-01-15', '2024-03-20', '2024-07-15'],
    'Africa/Windhoek': ['2010-01-15', '2010-07-15', '2020-07-15'],
    'America/Asuncion': ['2024-10-10', '2024-12-15'],
    'America/Argentina/Buenos_Aires': ['1999-12-15', '2000-04-15'],
}.items():
    for date in dates:
        moment = datetime.fromisoformat(date).replace(tzinfo=ZoneInfo(zone))
        print(zone, moment, moment.tzname(), moment.dst())
"

### local-time-in-ireland
export TZ=Europe/Dublin
python3 -c "
import time
for t in 1705300000, 1721000000:
    local = time.localtime(t)
    print(local.tm_isdst, local.tm_zone, time.strftime('%H %Z', local), time.mktime(local))
"
jq -nr '1705300000, 1721000000 | strflocaltime("%H %Z %z %s")'
date -d @1705300000; date -d '2024-07-15 12:00' +%s

### js-dates-from-text
for TZ in UTC America/New_York; do TZ=$TZ node -e '
for (const text of ["Q3 2024", "week 5", "Item 12", "2024-02-30", "2024-13-01", "5/3/24", "13/3/2024",
  "March 5, 2024 7:05 PM", "5 Sept 2024 10:00 +0530", "2024-03-10 02:30", "2024-03-05T10:00",
  "2024-03-05T10:00:00.123456Z", "20240305", "1st May 2024", "", "N/A"]) {
  console.log(text, new Date(text).getTime(), Date.parse(text));
}
class Day extends Date {}
console.log(new Day("2024-03-05") instanceof Day, new Date(0).constructor === Date, typeof Date(),
  new Date(["Q3 2024"]), new Date(new Date(5)), new Date(null), new Date(undefined), new Date(24, 1));
'; done
