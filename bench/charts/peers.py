"""Draws one of the benchmark's charts from data.csv with matplotlib, and prints its CPU time.

With "wheels", it packs the installed openpyxl and its dependency as wheels instead.
"""

import csv
import sys
import time
from collections import defaultdict
from datetime import date


def wheels():
    import zipfile
    from importlib.metadata import distribution

    for name in ("openpyxl", "et_xmlfile"):
        package = distribution(name)
        path = f"{name}-{package.version}-py3-none-any.whl"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
            for file in package.files:
                if file.suffix != ".pyc":
                    wheel.write(file.locate(), file)
        print(path)


def draw(job):
    from matplotlib import pyplot

    shops = defaultdict(list)
    with open("data.csv") as file:
        for row in csv.DictReader(file):
            shops[row["shop"]].append(row)
    sales = {shop: [float(row["sales"]) for row in rows] for shop, rows in shops.items()}
    grid = (2, 3) if job == "facets" else (1, 1)
    figure, axes = pyplot.subplots(*grid, figsize=(7.5, 4.2), squeeze=False, layout="tight")
    for i, (shop, rows) in enumerate(shops.items()):
        plot = axes.flat[i % axes.size]
        if job == "bar":
            plot.bar(shop, sum(sales[shop]))
        elif job == "scatter":
            plot.scatter([int(row["visits"]) for row in rows], sales[shop], label=shop)
        elif job != "histogram":
            plot.plot([date.fromisoformat(row["day"]) for row in rows], sales[shop], label=shop)
    if job == "histogram":
        plot.hist([value for values in sales.values() for value in values])
    if job in ("line", "scatter"):
        plot.legend()
    figure.savefig("out.png", dpi=200)
    print(time.process_time())


if sys.argv[1] == "wheels":
    wheels()
else:
    draw(sys.argv[1])
