"""usage: peers.py JOB, in the folder with the data. Prints the job's CPU seconds and its sum."""

import datetime
import sys
import time

import duckdb
import openpyxl
import pandas


def pandas_csv():
    return lambda: pandas.read_csv("flights.csv").groupby("origin").delay.sum().sum()


def duckdb_on(file):
    database = duckdb.connect(config={"threads": 1})
    query = f"select sum(delay) from '{file}' group by origin"
    return lambda: sum(total for (total,) in database.sql(query).fetchall())


def to_parquet():
    return lambda: pandas.read_csv("flights.csv", parse_dates=["date"]).to_parquet(
        "flights.parquet"
    )


def openpyxl_write():
    frame = pandas.read_csv("orders.csv", dtype={"zip": str})
    frame["day"] = frame.day.map(datetime.date.fromisoformat)
    rows = [list(frame), *frame.to_numpy().tolist()]

    def run():
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save("orders.xlsx")

    return run


def openpyxl_read():
    def run():
        sheet = openpyxl.load_workbook("orders.xlsx", read_only=True).active
        return sum(row[0] for row in sheet.iter_rows(min_row=2, values_only=True))

    return run


JOBS = {
    "pandas csv": pandas_csv,
    "duckdb csv": lambda: duckdb_on("flights.csv"),
    "duckdb parquet": lambda: duckdb_on("flights.parquet"),
    "to parquet": to_parquet,
    "openpyxl write": openpyxl_write,
    "openpyxl read": openpyxl_read,
}

job = JOBS[sys.argv[1]]()
started = time.process_time()
result = job()
print(time.process_time() - started, result or 0)
