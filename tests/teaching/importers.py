"""Prints what Moodle or Canvas would take from a file, by the rules that their importers follow."""

import csv
import json
import re
import sys
import zipfile
from datetime import datetime

FEEDBACK_UPLOADED = datetime(2026, 3, 20)


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, strict=True))


def moodle(path, identifier, participant, grade, maximum, *options):
    """Columns go by the teacher's own words. A grade that is empty or out of range is skipped.

    So is a row whose grade record is newer than the date in the worksheet, unless the teacher allows
    updating such records. Uploading feedback files gives each student a new record.
    """
    heading, *rows = rows_of(path)
    grades = {}
    for row in rows:
        cells = dict(zip(heading, row, strict=True))
        if "after-feedback" in options and "allow-updating" not in options and not is_up_to_date(cells):
            continue
        if cells[grade] and 0 <= float(cells[grade]) <= float(cells[maximum].replace(",", ".")):
            grades[int(cells[identifier][len(participant) :])] = float(cells[grade])
    return grades


def is_up_to_date(cells):
    """Moodle reads a date that it cannot parse, such as a dash, as older than any record."""
    try:
        return datetime.strptime(cells["Last modified (grade)"], "%A, %d %B %Y, %I:%M %p") >= FEEDBACK_UPLOADED
    except ValueError:
        return False


def moodle_zip(path):
    """A path is split at underscores into five parts, as Moodle before 4.1 demands."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = name.split("_", 4)
            is_hidden = name.rpartition("/")[2][0] in ".~"
            if len(parts) == 5 and parts[1].isdigit() and parts[2:4] == ["assignsubmission", "file"] and not is_hidden:
                pages[parts[1]] = archive.read(name).decode()
    return pages


def canvas(path, assignment):
    """The column goes by the number in its heading, and a student by the second cell. N/A changes nothing."""
    heading, *rows = rows_of(path)
    assert "Student" in heading[0] and "ID" in heading[1] and "Section" in heading
    column = next(at for at, title in enumerate(heading) if re.fullmatch(rf".* \({assignment}\)", title))
    students = [row for row in rows if "Points Possible" not in row[0] and row[1]]
    cells = {row[1]: row[column] for row in students if row[column] not in ("", "N/A")}
    return {student: cell if cell == "EX" else float(cell) for student, cell in cells.items()}


readers = {"moodle": moodle, "moodle-zip": moodle_zip, "canvas": canvas, "cells": rows_of}
json.dump(readers[sys.argv[1]](*sys.argv[2:]), sys.stdout)
