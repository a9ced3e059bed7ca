"""`make PATH` writes a PDF of 200 pages. Anything else is a command, whose CPU time it prints."""

import random
import resource
import subprocess
import sys


def make(path):
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    pick = random.Random(1)
    words = (
        "the harbour office keeps a record of each ship that comes in and what it carries".split()
    )
    style = [("FONT", (0, 0), (-1, -1), "Vera", 8), ("GRID", (0, 0), (-1, -1), 0.5, "grey")]
    story = []
    for page in range(200):
        story.append(Paragraph(f"<font name=Vera size=14>Section {page + 1}</font>"))
        for _ in range(3):
            story.append(Paragraph(" ".join(pick.choices(words, k=90))))
        rows = [["Ship", "Date", "Berth", "Tons", "Fee", "Paid"]]
        for _ in range(24):
            figures = [f"{pick.uniform(0, 9999):,.2f}" for _ in range(3)]
            date = f"2026-03-{pick.randint(1, 28):02}"
            rows.append([" ".join(pick.choices(words, k=2)), date, pick.randint(1, 99), *figures])
        story += [Table(rows, style=style), PageBreak()]
    SimpleDocTemplate(path).build(story)


if sys.argv[1] == "make":
    make(sys.argv[2])
else:
    subprocess.run(sys.argv[1:], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(usage.ru_utime + usage.ru_stime)
