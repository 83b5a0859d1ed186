"""Prints what Moodle or Canvas would take from a file, by the rules that their importers follow."""

import csv
import json
import re
import sys
import zipfile


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, strict=True))


def moodle(path, identifier, participant, grade, maximum):
    """Columns go by the teacher's own words. A grade that is empty or out of range is skipped."""
    heading, *rows = rows_of(path)
    grades = {}
    for row in rows:
        cells = dict(zip(heading, row, strict=True))
        if cells[grade] and 0 <= float(cells[grade]) <= float(cells[maximum].replace(",", ".")):
            grades[int(cells[identifier][len(participant) :])] = float(cells[grade])
    return grades


def moodle_zip(path):
    """A folder's name is split at underscores into a name, a participant and a plugin."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            folder, _, file = name.partition("/")
            parts = folder.split("_", 4)
            if len(parts) >= 4 and parts[1].isdigit() and parts[2:4] == ["assignsubmission", "file"] and file[0] not in ".~":
                pages[parts[1]] = archive.read(name).decode()
    return pages


def canvas(path, assignment):
    """The column goes by the number in its heading, and a student by the second cell."""
    heading, *rows = rows_of(path)
    assert "Student" in heading[0] and "ID" in heading[1] and "Section" in heading
    column = next(at for at, title in enumerate(heading) if re.fullmatch(rf".* \({assignment}\)", title))
    students = [row for row in rows if "Points Possible" not in row[0] and row[1]]
    return {row[1]: row[column] if row[column] == "EX" else float(row[column]) for row in students if row[column]}


readers = {"moodle": moodle, "moodle-zip": moodle_zip, "canvas": canvas, "cells": rows_of}
json.dump(readers[sys.argv[1]](*sys.argv[2:]), sys.stdout)
